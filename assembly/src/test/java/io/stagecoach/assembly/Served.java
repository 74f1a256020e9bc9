package io.stagecoach.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialects;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A running {@code stagecoach serve}, and a client that holds each answer to the API's description. */
final class Served implements AutoCloseable {
    /** Numbers rows until the file {@code until} exists. The last row has the version, from a class that loads only then. */
    private static final String NUMBERS = """
            @Stage(name = "%s")
            public class Numbers implements Source {
                public record Config(java.nio.file.Path until, java.util.Optional<Secret> signature) {}
                private final Config config;
                public Numbers(Config config) { this.config = config; }
                public Offset produce(Offset offset, int size, BatchMaker out) throws Exception {
                    long next = offset.asLong(0);
                    boolean last = java.nio.file.Files.exists(config.until());
                    out.add().set("n", next).set("version", last ? Late.version() : "");
                    if (last) { out.noMoreData(); } else { Thread.sleep(10); }
                    return Offset.of(next + 1);
                }
                static class Late { static String version() { return "%s"; } }
            }
            """;

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDialect(Dialects.getOpenApi30());
    private static final JsonNode DESCRIPTION = description();

    final Installation installed;
    final Installation.Running process;
    final URI address;
    final String token;

    HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Answer(int status, String text) {
        JsonNode expect(int expected) throws IOException {
            assertThat(status).as(text).isEqualTo(expected);
            return JSON.readTree(text);
        }
    }

    Served(Installation installed, String... options) throws Exception {
        this(installed, 0, options);
    }

    Served(Installation installed, int port, String... options) throws Exception {
        this.installed = installed;
        Files.createDirectories(installed.work.resolve("pipelines"));
        process = installed.start(Stream.concat(Stream.of("serve", "--port", String.valueOf(port)), Stream.of(options))
                .toArray(String[]::new));
        process.await(() -> process.out().toFile().length() > 0);
        URI printed = URI.create(Files.readString(process.out()).strip());
        address = printed.resolve("/");
        token = URLDecoder.decode(printed.getRawFragment().substring("token=".length()), UTF_8);
    }

    static Path numbers(Installation installed, String name, String version) throws IOException {
        return installed.compile("Numbers", NUMBERS.formatted(name, version));
    }

    /** A pipeline that writes that stage's rows to {@code NAME.csv} until there is a file {@code NAME.end}. */
    static String numbersInto(String type, String name) {
        return "commitEvery: 50ms\nstages:\n  - {id: in, type: %s, until: ../%s.end}\n  - {id: out, type: file-target, path: ../%s.csv}\n"
                .formatted(type, name, name);
    }

    private static JsonNode description() {
        try {
            JsonNode whole = new YAMLMapper()
                    .readTree(
                            Path.of("../server/src/main/resources/openapi.yaml").toFile());
            for (JsonNode schema : whole.at("/components/schemas")) {
                if (schema.has("properties")) {
                    ((ObjectNode) schema).put("additionalProperties", false);
                }
            }
            return whole;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(address.resolve(path)).header("Authorization", "Bearer " + token);
    }

    Answer send(HttpRequest.Builder builder) throws Exception {
        HttpRequest request = builder.build();
        HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
        for (Map.Entry<String, JsonNode> path : DESCRIPTION.get("paths").properties()) {
            if (request.uri().getRawPath().matches(path.getKey().replaceAll("\\{\\w+}", "[^/]+"))) {
                JsonNode schema = response.statusCode() >= 400
                        ? DESCRIPTION.at("/components/schemas/Error")
                        : path.getValue()
                                .at("/%s/responses/%d/content/application~1json/schema"
                                        .formatted(request.method().toLowerCase(Locale.ROOT), response.statusCode()));
                if (schema instanceof ObjectNode described) {
                    ObjectNode whole = JSON.createObjectNode().set("components", DESCRIPTION.get("components"));
                    whole.putArray("allOf").add(described);
                    assertThat(SCHEMAS.getSchema(whole).validate(response.body(), InputFormat.JSON))
                            .as(response.body())
                            .isEmpty();
                }
            }
        }
        return new Answer(response.statusCode(), response.body());
    }

    Answer call(String method, String path, Map<String, ?> body) throws Exception {
        return send(request(path).method(method, HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body))));
    }

    JsonNode get(String path) throws Exception {
        return send(request(path)).expect(200);
    }

    /** Asks until the answer is as wanted. */
    JsonNode await(String path, Predicate<JsonNode> wanted) throws Exception {
        long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
        for (JsonNode answer = get(path); ; answer = get(path)) {
            if (wanted.test(answer)) {
                return answer;
            }
            assertThat(System.nanoTime() - deadline)
                    .as("%s%n%s", answer, Files.readString(process.err()))
                    .isNegative();
            Thread.sleep(100);
        }
    }

    void write(String name, String yaml) throws IOException {
        Files.move(
                installed.write("next", yaml),
                installed.work.resolve("pipelines/" + name + ".yaml"),
                StandardCopyOption.ATOMIC_MOVE);
    }

    /** Returns the run's path. */
    String start(String name) throws Exception {
        return "/api/runs/"
                + call("POST", "/api/pipelines/" + name + "/start", Map.of())
                        .expect(202)
                        .get("id");
    }

    /** Waits until a run has committed more rows than that. */
    JsonNode awaitRows(String run, long rows) throws Exception {
        JsonNode now = await(
                        run,
                        detail -> detail.at("/run/written").asLong() > rows
                                || detail.get("run").has("ended"))
                .get("run");
        assertThat(now.get("status").asText()).as(now.toString()).isEqualTo("running");
        return now;
    }

    JsonNode awaitEnd(String run, String status) throws Exception {
        JsonNode end = await(run, detail -> detail.get("run").has("ended")).get("run");
        assertThat(end.get("status").asText()).as(end.toString()).isEqualTo(status);
        return end;
    }

    /** Lets a pipeline of numbers end, and returns the version on its last row, once each row is seen to be there once. */
    String finish(String name, String run) throws Exception {
        installed.write(name + ".end", "");
        long written = awaitEnd(run, "succeeded").get("written").asLong();
        List<String> rows = installed.read(name + ".csv").lines().skip(1).toList();
        assertThat(rows)
                .map(row -> Long.valueOf(row.split(",", 2)[0]))
                .isEqualTo(LongStream.range(0, written).boxed().toList());
        return rows.get(rows.size() - 1).split(",", 3)[1];
    }

    @Override
    public void close() throws Exception {
        process.signal("TERM");
        assertThat(process.finish().err()).doesNotContain(token, "MARKER", "\tat ", "error:");
    }
}
