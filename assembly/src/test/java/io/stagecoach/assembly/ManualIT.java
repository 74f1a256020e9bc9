package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the manual, the JSON Schema and the shell completion to the product. */
class ManualIT extends InstalledTestBase {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)\\s]+))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    @Test
    void theStageReferenceIsCurrent() throws Exception {
        Recorded.expect(
                Path.of("../docs/stages.md"),
                installed.command("stages", "--markdown").expect(0).out(),
                "A stage's options or description changed.");
    }

    @Test
    void theManualsPipelinesFitTheSchema() throws Exception {
        Schema schema = shippedSchema();
        List<String> faults = new ArrayList<>();
        int pipelines = 0;
        for (Manual.Example example : Manual.examples("yaml")) {
            JsonNode yaml = new YAMLMapper().readTree(example.text());
            JsonNode pipeline =
                    yaml.isArray() ? JsonNodeFactory.instance.objectNode().set("stages", yaml) : yaml;
            if (pipeline.has("stages") && ExampleRuns.Need.of(example) != ExampleRuns.Need.OWN_STAGE) {
                pipelines++;
                schema.validate(pipeline).forEach(fault -> faults.add(example + ": " + fault));
            }
        }
        assertThat(faults).isEmpty();
        assertThat(pipelines).isGreaterThan(20);
    }

    @Test
    void theShippedSchemaRefusesWhatCheckRefuses() throws Exception {
        Schema schema = shippedSchema();
        installed.write("in.csv", "id\n1\n");
        String sound = "{stages: [{type: file-source, path: in.csv}, {type: file-target, path: out.csv}]}";
        assertThat(schema.validate(new YAMLMapper().readTree(sound))).isEmpty();
        for (String wrong : List.of(
                sound.replace("file-source", "file-sauce"),
                sound.replace(", path: out.csv", ""),
                sound.replace("in.csv", "in.csv, format: xls"),
                sound.replace("in.csv", "in.csv, colour: red"),
                sound.replace("{stages", "{batchSize: 0, stages"))) {
            assertThat(schema.validate(new YAMLMapper().readTree(wrong)))
                    .as(wrong)
                    .isNotEmpty();
            installed
                    .command("check", installed.write("p.yaml", wrong).toString())
                    .expect(2);
        }
    }

    @Test
    void theShellCompletesCommandsAndOptions() throws Exception {
        String script = """
                source stagecoach/share/completion.bash
                offer() { COMP_WORDS=("$@"); COMP_LINE=$*; COMP_CWORD=$(($# - 1)); _complete_stagecoach; echo "${COMPREPLY[*]}"; }
                offer stagecoach prev
                offer stagecoach run --fol
                offer stagecoach run --engine fl
                offer stagecoach copy --format c""";
        assertThat(installed
                        .launch(List.of("bash", "-c", script))
                        .finish()
                        .out()
                        .lines())
                .containsExactly("preview", "--follow", "flink", "csv");
    }

    @Test
    void theManualsLinksLeadSomewhere() throws Exception {
        List<String> broken = new ArrayList<>();
        for (Path page : Manual.pages()) {
            for (MatchResult link : matches(LINK, page)) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page.getFileName() + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return matches(HEADING, page).stream()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static List<MatchResult> matches(Pattern pattern, Path page) throws IOException {
        return pattern.matcher(Files.readString(page)).results().toList();
    }

    private Schema shippedSchema() throws IOException {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(Files.readString(installed.home.resolve("share/pipeline.schema.json")));
    }
}
