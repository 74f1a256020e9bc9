package io.stagecoach.assembly;

import static io.stagecoach.assembly.ExampleFrame.YAML;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.stagecoach.testservers.Database;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** Compiles the manual's Java. Its stages are installed and run, and its tests and statements run in one more JVM. */
class ManualJavaIT extends InstalledTestBase {
    private static final Pattern CLASS = Pattern.compile("(?m)^(?:public |final )*class (\\w+)");
    private static final Pattern STAGE = Pattern.compile("@Stage\\(name = \"([\\w-]+)\"");
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String PLACE = "// EXAMPLES";
    private static final String OWN_STAGES = """
            - {type: counter, limit: 2}
            - {type: compute, fields: {cents: n * 100}}
            - {type: add-tax}
            - {type: log-rows}
            """;

    private final Map<String, String> sources = new HashMap<>();
    private final List<String> tests = new ArrayList<>(List.of("Statements"));

    @Test
    void eachExampleCompilesAndRuns() throws Exception {
        StringBuilder options = new StringBuilder();
        StringBuilder statements = new StringBuilder();
        for (Manual.Example example : Manual.examples("java")) {
            String text = example.text();
            assertThat(text).as("%s must name no server", example).doesNotContain("://");
            Matcher declared = CLASS.matcher(text);
            if (declared.find()) {
                addClass(declared.group(1), text);
            } else if (text.contains("record Config(")) {
                options.append(text);
            } else {
                statements.append(asTest(example));
            }
        }
        sources.put("Weather", Manual.fixture("Weather.txt").replace(PLACE, options));
        sources.put("Statements", Manual.fixture("Statements.txt").replace(PLACE, statements));
        sources.put("Lines", Manual.fixture("Lines.txt"));
        Path classes = compile();

        runTests(classes);
        runStages(classes);
    }

    private void addClass(String name, String text) {
        sources.put(name, text);
        Matcher stage = STAGE.matcher(text);
        if (stage.find()) {
            assertThat(OWN_STAGES)
                    .as("the pipeline that runs the manual's stages")
                    .contains("type: " + stage.group(1));
        } else {
            assertThat(text)
                    .as("a class that is no stage must be a test")
                    .containsPattern("extends \\w+Conformance|@Test");
            tests.add(name);
        }
    }

    /** A pipeline that is only built is run too, and each run must succeed. */
    private static String asTest(Manual.Example example) {
        String body = example.text().strip();
        if (body.startsWith("Pipeline.")) {
            body = "stagecoach.run(" + body.replaceFirst(";$", ");");
        }
        return "@Test void %s() throws Exception {\n%s%s\n}\n"
                .formatted(
                        example.toString().replaceAll("\\W", "_"),
                        body.contains("Stagecoach stagecoach") ? "" : "Stagecoach stagecoach = shared;\n",
                        body.replaceAll("(?s)stagecoach\\.run\\(.*?\\)(?=;)", "succeeded($0)"));
    }

    private Path compile() throws IOException {
        Path classes = Files.createDirectory(installed.work.resolve("classes"));
        List<String> arguments = new ArrayList<>(List.of(
                "--release",
                "17",
                "-encoding",
                "UTF-8",
                "-d",
                classes.toString(),
                "-cp",
                CLASS_PATH,
                "-processorpath",
                CLASS_PATH));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            String imports = source.getValue().startsWith("import io.stagecoach") ? "" : Manual.fixture("imports.txt");
            arguments.add(installed
                    .write(source.getKey() + ".java", imports + source.getValue())
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        return classes;
    }

    private void runTests(Path classes) throws Exception {
        // One example overwrites the file that another reads, so both must have the field "net".
        installed.write("orders.csv", "net\n21\n");
        installed.write("job.json", Manual.fixture("job.json"));
        try (Database database = ExampleWorld.newDatabase("jdbc:postgresql:", true, false)) {
            database.execute("ALTER TABLE orders ADD net int DEFAULT 21");
            installed.environment.put(
                    "ORDERS_URL",
                    "%s%suser=%s&password=%s"
                            .formatted(
                                    database.url(),
                                    database.url().contains("?") ? "&" : "?",
                                    database.user(),
                                    URLEncoder.encode(database.password(), StandardCharsets.UTF_8)));
            List<String> command = new ArrayList<>(List.of(
                    System.getProperty("java.home") + "/bin/java",
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-cp",
                    classes + File.pathSeparator + CLASS_PATH,
                    "Statements"));
            command.addAll(tests);
            assertThat(installed.launch(command).finish().expect(0).out())
                    .contains("paid", "stored 42", "2027-01-02")
                    .containsPattern("\\d\\d+ passed");
        }
    }

    private void runStages(Path classes) throws Exception {
        ArrayNode stages = (ArrayNode) YAML.readTree(OWN_STAGES);
        for (Manual.Example example : Manual.examples("yaml")) {
            if (ExampleRuns.Need.of(example) == ExampleRuns.Need.OWN_STAGE) {
                JsonNode shown = YAML.readTree(example.text());
                assertThat(shown.isArray() && shown.size() == 1)
                        .as("%s is one stage", example)
                        .isTrue();
                stages.add(((ObjectNode) shown.get(0))
                        .put("url", "https://127.0.0.1/")
                        .put("token", ExampleWorld.PASSWORD));
                stages.addObject().put("type", "log-rows").put("id", "log" + stages.size());
            }
        }
        installed.install("manual", classes);
        assertThat(installed
                        .run(YAML.writeValueAsString(Map.of("stages", stages)))
                        .expect(0)
                        .err())
                .contains("\"gross\":120", "[\"Oslo\",\"Lima\"]", "times=3, pause=PT0.5S");
    }
}
