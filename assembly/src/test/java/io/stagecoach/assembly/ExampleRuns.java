package io.stagecoach.assembly;

import static io.stagecoach.assembly.ExampleFrame.YAML;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.testkafka.Broker;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Runs the manual's YAML examples in this JVM, on an installation's libraries. */
final class ExampleRuns implements AutoCloseable {
    private static final Pattern PARAMETER = Pattern.compile("\\$\\{param:(\\w+)}");

    /** What an example needs beyond files and databases, which decides the test that runs it. */
    enum Need {
        NOTHING,
        KAFKA_OR_HBASE,
        OWN_STAGE;

        static Need of(Manual.Example example) {
            if (example.text().contains("type: weather-source")) {
                return OWN_STAGE;
            }
            return Pattern.compile("type: (kafka|hbase)-")
                                    .matcher(example.text())
                                    .find()
                            || (example.page().equals("kafka.md")
                                    && !example.text().contains("type:"))
                    ? KAFKA_OR_HBASE
                    : NOTHING;
        }
    }

    final Stagecoach stagecoach;

    private final Path work;
    private final Broker broker;

    /** @param broker null if no example is to need one */
    ExampleRuns(Installation installed, Broker broker) {
        this.work = installed.work;
        this.broker = broker;
        stagecoach = Stagecoach.builder()
                .home(installed.home)
                .trustScripts()
                .state(work.resolve("state"))
                .log(Level.WARNING, (level, stage, message) -> System.err.println(stage + ": " + message))
                .build();
    }

    /** A test for each example, in the pages' order, since one may read what another wrote. The stream closes this. */
    Stream<DynamicTest> tests(Need need) throws IOException {
        List<Manual.Example> examples = Manual.examples("yaml").stream()
                .filter(example -> Need.of(example) == need)
                .toList();
        assertThat(examples).isNotEmpty();
        return examples.stream()
                .map(example -> DynamicTest.dynamicTest(example.toString(), () -> run(example)))
                .onClose(this::close);
    }

    /** Runs an example, and returns the folder of its files. Rows must pass each of its stages, and none be rejected. */
    Path run(Manual.Example example) throws IOException {
        String name = example.toString().replaceAll("\\W", "-");
        Path folder = work.resolve(name).resolve("pipelines");
        ObjectNode pipeline = new ExampleFrame(stagecoach.catalog().stages())
                .around(YAML.readTree(example.text().replaceAll("\\$\\{env:\\w+}", ExampleWorld.PASSWORD)));
        try (ExampleWorld world = new ExampleWorld(folder, broker)) {
            world.adopt(pipeline, example.page());
            String yaml = YAML.writeValueAsString(pipeline.put("name", name).put("retryFor", "10s"));
            Map<String, String> parameters = new HashMap<>();
            PARAMETER
                    .matcher(yaml)
                    .results()
                    .map(found -> found.group(1))
                    .forEach(parameter -> parameters.put(parameter, parameter.equals("day") ? "2027-01-02" : "1"));
            Pipeline parsed = Pipeline.parse(yaml, folder, parameters);
            if (!ExampleWorld.HAS_GREENPLUM
                    && pipeline.get("stages").valueStream().anyMatch(ExampleWorld::needsGreenplum)) {
                assertThat(stagecoach.check(parsed).problems())
                        .as("%s, checked against PostgreSQL", example)
                        .allSatisfy(problem -> assertThat(problem.toString()).contains("Greenplum"));
            } else {
                requireRows(stagecoach.run(parsed), pipeline, example + "\n" + yaml);
            }
        }
        return folder;
    }

    private static void requireRows(Report report, ObjectNode pipeline, String description) {
        assertThat(report.status()).as("%s%s", description, report.message()).isEqualTo(Report.Status.SUCCEEDED);
        assertThat(report.errorRows()).as(description).isEmpty();
        List<String> idle = new ArrayList<>();
        for (JsonNode stage : pipeline.get("stages")) {
            String id = stage.path("id").asText(stage.get("type").asText());
            if (!stage.path("input").toString().contains(".errors")
                    && report.stages().containsKey(id)
                    && report.stage(id).written() == 0) {
                idle.add(id);
            }
        }
        assertThat(idle).as("stages that wrote no row in %s", description).isEmpty();
    }

    @Override
    public void close() {
        stagecoach.close();
    }
}
