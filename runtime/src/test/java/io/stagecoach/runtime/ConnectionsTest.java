package io.stagecoach.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Source;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.pipeline.Graph;
import io.stagecoach.runtime.pipeline.GraphReader;
import io.stagecoach.runtime.pipeline.Problem;
import io.stagecoach.runtime.pipeline.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class ConnectionsTest extends PipelineTestBase {
    private static final String SHARED = """
            connections: shared/connections.yaml
            stages: [{type: remote, connection: shop}]
            """;

    /** Can't be reached, and says so with its password. */
    @Stage(name = "remote")
    public record Remote(Config config) implements Source {
        public record Config(
                String url, Optional<Secret> password, Optional<Path> certificate, Optional<Integer> port) {}

        @Override
        public List<Dataset> describe() {
            throw new StageException(
                            "refused",
                            "no login with " + config.password().orElseThrow().reveal())
                    .atOption("password");
        }

        @Override
        public Offset produce(Offset offset, int batchSize, BatchMaker out) {
            throw new AssertionError("it was never described");
        }
    }

    /** Has an option of the name that otherwise picks a connection. */
    @Stage(name = "dialler")
    public record Dialler(Config config) implements Source {
        public record Config(String connection) {}

        @Override
        public Offset produce(Offset offset, int batchSize, BatchMaker out) {
            out.noMoreData();
            return offset;
        }
    }

    @Test
    void aConnectionSuppliesWhatTheStageDoesNotSet() {
        Report report = succeeded(run("""
                connections:
                  here: {STORE, limit: 3}
                  unused: {password: '${env:STAGECOACH_NO_SUCH_VARIABLE}'}
                stages:
                  - {id: in, type: numbers, connection: here, limit: 5}
                """));

        assertThat(report.stage("in").read()).isEqualTo(5);
        assertThat(graph("{connections: {c: {url: a, port: 1}}, stages: [{type: remote, connection: c, url: b}]}")
                        .stages()
                        .get(0)
                        .options())
                .containsEntry("url", "b")
                .containsEntry("port", 1);
    }

    @Test
    void pathsInASharedFileStartAtThatFile() throws IOException {
        share("shop: {url: '${file:url.txt}', certificate: ca.pem}");
        Files.writeString(folder.resolve("shared/url.txt"), "db://shop\n");

        assertThat(graph(SHARED).stages().get(0).options())
                .containsEntry("url", "db://shop")
                .containsEntry("certificate", folder.resolve("shared/ca.pem"));
    }

    @Test
    void theFingerprintFollowsTheOptionsAndNotThePasswordOrTheName() throws IOException {
        String inline = identity("stages: [{type: remote, url: 'db://shop', password: first}]");

        share("shop: {url: 'db://shop', password: second}");
        assertThat(identity(SHARED)).isEqualTo(inline);

        share("shop: {url: 'db://other', password: second}");
        assertThat(identity(SHARED)).isNotEqualTo(inline);
    }

    @Test
    void aParameterMayPickTheConnectionAndTellsCheckpointsApart() {
        Graph graph = graph("""
                connections: {test: {url: a}, live: {url: b, password: '${param:word}'}}
                stages: [{type: remote, connection: '${param:site}'}]
                """, Map.of("site", "live", "word", "top-secret"));

        assertThat(graph.stages().get(0).options()).containsEntry("url", "b");
        assertThat(graph.parameters()).isEqualTo(Map.of("site", "live"));
    }

    @Test
    void aStagesOwnOptionOfThatNameStaysItsOwn() {
        assertThat(graph("stages: [{type: dialler, connection: keep-alive}]")
                        .stages()
                        .get(0)
                        .options())
                .containsEntry("connection", "keep-alive");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shop:\\n  url: a\\n  port: ten | FILE:3:9: "port" must be a whole number
            shop:\\n  url: a\\n  pasword: top-secret | FILE:3:3: remote has no option "pasword". Did you mean "password"?
            shop:\\n  url: a\\n  password: top-secret | FILE:3:3: remote: no login with
            shop:\\n  url: ${env:STAGECOACH_NO_SUCH_VARIABLE} | FILE:2:8: the environment variable
            shop:\\n  url: a\\n  type: other | FILE:3:3: a connection holds options
            shop:\\n  password: top-secret: x | FILE:2:23: a value that holds a colon
            shop: db://me:top-secret@host | FILE:1:1: the connection "shop" must be a map of options
            [shop] | FILE:1:1: connections are a map
            ship: {url: a} | pipeline:2:37: there is no connection "shop". Did you mean "ship"?
            """)
    void aMistakeIsShownOnceInItsOwnFile(String connections, String message) throws IOException {
        Path file = share(connections.replace("\\n", "\n"));

        assertThat(problems(SHARED))
                .singleElement()
                .asString()
                .startsWith(message.replace("FILE", file.toString()))
                .doesNotContain("top-secret");
    }

    @Test
    void aMissingFileOrSettingIsNamed() {
        assertThat(problems(SHARED))
                .singleElement()
                .asString()
                .startsWith("pipeline:1:14: can't read the connections in")
                .contains("there is no such file");
        assertThat(problems("stages: [{type: remote, connection: 'db://me:top-secret@host'}]"))
                .containsExactly(
                        "pipeline:1:37: there is no connection \"db:...\". Define it under the pipeline's `connections`.");
    }

    private Path share(String connections) throws IOException {
        return Files.writeString(
                Files.createDirectories(folder.resolve("shared")).resolve("connections.yaml"), connections);
    }

    private List<String> problems(String yaml) {
        return stagecoach.check(pipeline(yaml)).problems().stream()
                .map(Problem::toString)
                .toList();
    }

    private String identity(String yaml) {
        return graph(yaml).stages().get(0).identity();
    }

    private Graph graph(String yaml) {
        return graph(yaml, Map.of());
    }

    private Graph graph(String yaml, Map<String, String> parameters) {
        Secrets secrets = new Secrets();
        Problems problems = new Problems("pipeline", secrets);
        return GraphReader.read(pipeline(yaml, parameters), stagecoach.catalog(), secrets, problems)
                .orElseThrow(() -> new AssertionError(problems.list()));
    }
}
