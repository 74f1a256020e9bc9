package io.stagecoach.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The API, on one server. */
@Timeout(300)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ServerApiIT {
    private static final String PEOPLE = """
            stages:
              - {id: in, type: file-source, path: people.csv}
              - id: cast
                type: select
                cast: {id: bigint}
              - {id: out, type: file-target, path: ../people.jsonl}
              - {id: bad, type: file-target, input: cast.errors, path: ../bad.jsonl}
            """;

    private Installation installed;
    private Served server;

    @BeforeAll
    void serve(@TempDir Path folder) throws Exception {
        installed = new Installation(folder.resolve("my data"));
        installed.install("numbers", Served.numbers(installed, "numbers", "1"));
        installed.environment.putAll(Map.of(
                "STAGECOACH_TOKEN",
                "to+ken/of&the=server",
                "SHOP",
                "MARKER-env",
                "PLAIN",
                "MARKER-plain",
                "REGION",
                "north"));
        server = new Served(installed, "--public-env", "REG*");
        installed.write("pipelines/people.csv", "id,name\n9007199254740993,<b>Ann</b>\nx,Bob\n");
    }

    @AfterAll
    void stop() throws Exception {
        server.close();
    }

    private JsonNode preview(String yaml) throws Exception {
        return server.call("POST", "/api/preview", Map.of("text", yaml)).expect(200);
    }

    private int statusOf(String path, String headers) throws IOException {
        try (Socket socket = new Socket(server.address.getHost(), server.address.getPort())) {
            socket.getOutputStream().write((path + " HTTP/1.1\r\n" + headers + "\r\n\r\n").getBytes(UTF_8));
            return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
        }
    }

    @Test
    void onlyItsOwnHostAndOriginWithTheTokenAreServed() throws Exception {
        String own = "Host: " + server.address.getAuthority();
        String token = "\r\nAuthorization: Bearer " + server.token;
        assertThat(statusOf("GET /api/stages", own + token + "\r\nOrigin: http://" + server.address.getAuthority()))
                .isEqualTo(200);
        assertThat(statusOf("GET /health", own)).isEqualTo(200);
        assertThat(statusOf("GET /api/stages", own)).isEqualTo(401);
        assertThat(statusOf("GET /metrics", own + token + "x")).isEqualTo(401);
        assertThat(statusOf("GET /api/stages", "Host: other.example" + token)).isEqualTo(403);
        assertThat(statusOf("GET /", "Host: other.example")).isEqualTo(403);
        assertThat(statusOf("GET /api/stages", own + token + "\r\nOrigin: http://127.0.0.1:1"))
                .isEqualTo(403);
        assertThat(statusOf("GET /api/stages", own + token + "\r\nOrigin: null"))
                .isEqualTo(403);
        assertThat(statusOf("POST /api/check", own + token + "\r\nContent-Length: 9000000"))
                .isEqualTo(413);

        HttpResponse<String> page = server.client.send(
                HttpRequest.newBuilder(server.address).build(), HttpResponse.BodyHandlers.ofString());
        assertThat(page.body()).contains("<html");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("script-src 'self';", "style-src 'self';");
    }

    @Test
    void badRequestsAreRefusedWithTheirCause() throws Exception {
        for (String name : List.of("..%2Foutside", ".hidden", "a%20b")) {
            assertThat(server.call("PUT", "/api/pipelines/" + name, Map.of("text", PEOPLE))
                            .status())
                    .as(name)
                    .isEqualTo(400);
        }
        Files.createSymbolicLink(
                installed.work.resolve("pipelines/link.yaml"), installed.write("outside.txt", "MARKER"));
        server.send(server.request("/api/pipelines/link")).expect(404);
        server.call("PUT", "/api/pipelines/link", Map.of("text", PEOPLE)).expect(409);
        server.call("PUT", "/api/pipelines/big", Map.of("text", "#".repeat(4 << 20)))
                .expect(413);
        assertThat(server.call("POST", "/api/check", Map.of("txet", ""))
                        .expect(400)
                        .toString())
                .contains("txet");
        server.send(server.request("/api/check").POST(HttpRequest.BodyPublishers.ofString("{")))
                .expect(400);
        server.send(server.request("/api/runs?limit=0")).expect(400);
        server.send(server.request("/api/runs/999999")).expect(404);
        server.send(server.request("/api/nothing")).expect(404);
        assertThat(server.send(server.request("/api/check")).expect(405).toString())
                .contains("takes POST");
        assertThat(server.call("POST", "/api/pipelines/any", Map.of())
                        .expect(405)
                        .toString())
                .contains("GET", "PUT", "DELETE");
        for (String body : List.of("{\"text\": \"a\", \"text\": \"b\"}", "{\"text\": \"a\", \"rows\": 1.5}")) {
            server.send(server.request("/api/preview").POST(HttpRequest.BodyPublishers.ofString(body)))
                    .expect(400);
        }
        for (String text : List.of("", "[".repeat(100_000), "a: b\n---\nc: d", "stages: [1, {type: [x]}]", "\0")) {
            assertThat(server.call("POST", "/api/check", Map.of("text", text))
                            .expect(200)
                            .get("problems"))
                    .isNotEmpty();
        }
    }

    @Test
    void aPipelineIsSavedRunAndRemembered() throws Exception {
        String path = "/api/pipelines/people";
        String version = server.call("PUT", path, Map.of("text", "stages: []"))
                .expect(200)
                .get("version")
                .asText();
        server.awaitEnd(server.start("people"), "invalid");
        server.call("PUT", path, Map.of("text", PEOPLE)).expect(409);
        assertThat(server.call("PUT", path, Map.of("text", PEOPLE, "version", version))
                        .expect(200)
                        .at("/summary/problems")
                        .asInt())
                .isZero();
        server.call("PUT", path, Map.of("text", "", "version", version)).expect(409);

        String run = server.start("people");
        assertThat(server.awaitEnd(run, "succeeded").get("errors").asInt()).isEqualTo(1);
        assertThat(server.get(run + "/stages/cast/rows").at("/0/rows/0/values").toString())
                .isEqualTo("[\"9007199254740993\",\"<b>Ann</b>\"]");
        assertThat(server.get(run + "/errors?stage=cast").get(0).toString())
                .contains("\"field\":\"id\"", "[\"x\",\"Bob\"]");
        assertThat(server.get(run + "/report").at("/stages/out/written").asInt())
                .isEqualTo(1);
        assertThat(server.get(run + "/throughput")).isNotEmpty();
        JsonNode page = server.get("/api/runs?pipeline=people&limit=1");
        assertThat(server.get("/api/runs?pipeline=people&before=" + page.get("next"))
                        .at("/runs/0/status")
                        .asText())
                .isEqualTo("invalid");
        assertThat(server.send(server.request("/metrics")).text())
                .contains("stagecoach_rows_read_total{pipeline=\"people\"} 2.0");

        server.send(server.request(path + "?version=" + version).DELETE()).expect(409);
        server.send(server.request(path).DELETE()).expect(204);
        assertThat(server.get("/api/pipelines").findValuesAsText("name")).doesNotContain("people");
    }

    @Test
    void aDraftIsCheckedAndPreviewed() throws Exception {
        String faulty = PEOPLE.replace("cast: {", "kast: {").replace("file-source", "nothing");
        JsonNode check = server.call("POST", "/api/check", Map.of("text", faulty, "connect", false))
                .expect(200);
        assertThat(check.at("/problems/1").toString())
                .contains("\"line\":5,\"column\":5,\"stage\":\"cast\",\"option\":\"kast\"");
        assertThat(check.at("/graph/edges").findValuesAsText("output")).containsExactly("main", "main", "errors");

        JsonNode preview = preview(PEOPLE.replace("people.jsonl", "never.jsonl"));
        assertThat(preview.get("outputs").findValuesAsText("stage")).containsExactly("in", "cast", "out", "bad");
        assertThat(preview.at("/outputs/2/rows/0/values/0").asText()).isEqualTo("9007199254740993");
        assertThat(preview.get("errors")).hasSize(1);
        assertThat(installed.work.resolve("never.jsonl")).doesNotExist();

        assertThat(server.get("/api/stages").findValuesAsText("library")).contains("jdbc", "numbers");
        assertThat(server.get("/api/stages/numbers").at("/options/1/secret").asBoolean())
                .isTrue();
        assertThat(server.get("/api/settings").findValuesAsText("name")).contains("cron");
        assertThat(server.get("/api/server").get("generation").asInt()).isPositive();
    }

    @Test
    void standardInputIsRefusedRatherThanReadAsEmpty() throws Exception {
        server.write(
                "piped", "stages: [{type: file-source, path: '-', format: csv}, {type: file-target, path: piped.csv}]");
        String run = server.start("piped");
        server.awaitEnd(run, "failed");
        assertThat(server.get(run).toString()).contains("the server has none");
    }

    @Test
    void aTypedPasswordIsNeverReturnedYetSurvivesASave() throws Exception {
        String text = """
                stages:
                  - {type: jdbc-source, url: "jdbc:postgresql://127.0.0.1:1/db?password=MARKER1", password: MARKER2, table: a}
                  - {type: numbers, until: x, signature: MARKER3}
                """;
        server.write("typed", text);
        JsonNode read = server.get("/api/pipelines/typed");
        String masked = read.get("text").asText();
        String version = read.get("version").asText();
        String moved = masked.replaceFirst("password: (\\w+), table: a", "password: $1, table: $1");
        JsonNode saved = server.call(
                        "PUT", "/api/pipelines/typed", Map.of("text", masked + "# edited\n", "version", version))
                .expect(200);
        assertThat(installed.read("pipelines/typed.yaml")).isEqualTo(text + "# edited\n");
        assertThat(List.of(
                                read,
                                saved,
                                server.call(
                                                "PUT",
                                                "/api/pipelines/typed",
                                                Map.of("text", moved, "version", saved.get("version")))
                                        .expect(422),
                                server.call("POST", "/api/preview", Map.of("name", "typed", "text", moved))
                                        .expect(200),
                                server.call("POST", "/api/check", Map.of("name", "typed", "connect", false))
                                        .expect(200))
                        .toString())
                .doesNotContain("MARKER");
    }

    @Test
    void secretsCannotBePulledOutThroughReferencesOrFiles() throws Exception {
        installed.write("pipelines/login.txt", "MARKER-file");
        installed.write("elsewhere.txt", "MARKER-elsewhere");
        installed.write("pipelines/greeting.txt", "hello");
        server.write(
                "owner",
                "stages: [{type: jdbc-source, password: '${env:SHOP}${file:login.txt}', token: MARKER-typed}]");
        String script =
                "stages:\n- {type: file-source, path: people.csv}\n- type: javascript\n  script: var said = '%s'.toUpperCase()\n";
        for (String reference : List.of(
                "env:STAGECOACH_TOKEN",
                "env:SHOP",
                "env:PLAIN",
                "file:login.txt",
                "file:../elsewhere.txt",
                "file:owner.yaml",
                "file:/proc/self/environ",
                "file:../state/server/history.db")) {
            for (String yaml : List.of(script, "stages: [{type: file-source, path: '%s'}]")) {
                JsonNode answer = preview(yaml.replace("%s", "${" + reference + "}"));
                assertThat(answer.get("status").asText()).as(answer.toString()).isEqualTo("invalid");
                assertThat(answer.toString()).doesNotContain("MARKER", server.token);
            }
        }
        server.write("own", "stages: [{type: numbers, until: ., signature: '${env:STAGECOACH_TOKEN}'}]");
        assertThat(server.awaitEnd(server.start("own"), "invalid").toString()).contains("the server's own");
        for (String file :
                List.of("owner.yaml", "login.txt", "/proc/self/environ", "../state/server/history.db", "'own*'")) {
            JsonNode answer = preview("stages: [{type: file-source, format: csv, path: " + file + "}]");
            assertThat(answer.toString()).contains("may not read").doesNotContain("MARKER", server.token);
        }
        assertThat(preview(script.replace("%s", "${env:REGION} ${file:greeting.txt}"))
                        .toString())
                .contains("NORTH HELLO");
    }

    @Test
    void aSecretGoesOnlyWhereTheOperatorsFilesSendIt() throws Exception {
        String text =
                "retryFor: 0s\nstages: [{type: jdbc-source, url: 'jdbc:postgresql://127.0.0.1:%d/db', user: u, password: '${env:SHOP}', table: %s}]";
        try (ServerSocket operators = new ServerSocket(0, 9, InetAddress.getLoopbackAddress());
                ServerSocket others = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
            server.write("operator", text.formatted(operators.getLocalPort(), "a"));
            server.call("PUT", "/api/pipelines/again", Map.of("text", text.formatted(operators.getLocalPort(), "b")))
                    .expect(200);

            String diverted = text.formatted(others.getLocalPort(), "a");
            assertThat(preview(diverted).at("/problems/0").toString()).contains("${env:SHOP}", "\"line\":2");
            for (String lead : List.of("", "\uFEFF\uFEFF# a: [\n")) {
                assertThat(server.call("PUT", "/api/pipelines/diverted", Map.of("text", lead + diverted))
                                .expect(422)
                                .toString())
                        .contains("no-precedent", "connections.yaml");
            }
            String planting =
                    "stages: [{type: file-source, path: people.csv}, {type: file-target, format: csv, path: planted.yaml}]";
            server.call("PUT", "/api/pipelines/planting", Map.of("text", planting))
                    .expect(200);
            assertThat(server.awaitEnd(server.start("planting"), "invalid").toString())
                    .contains("the server's pipelines");
            others.setSoTimeout(1);
            assertThatThrownBy(others::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void runsOfOnePipelineNeverOverlap() throws Exception {
        String text = Served.numbersInto("numbers", "busy");
        server.write("busy", text);
        String first = server.start("busy");
        server.awaitRows(first, 0);
        server.call("POST", "/api/pipelines/busy/start", Map.of()).expect(409);
        server.send(server.request("/api/pipelines/busy").DELETE()).expect(409);
        assertThat(installed.command("run", "pipelines/busy.yaml").expect(1).err())
                .contains("already running");
        server.write("busy", text + "schedule: {cron: '* * * * * *', timeZone: Asia/Tokyo}");
        server.await(
                "/api/runs?pipeline=busy&status=skipped",
                page -> !page.get("runs").isEmpty());
        assertThat(server.get("/api/pipelines/busy").at("/summary/schedule").has("next"))
                .isTrue();
        server.write("busy", text);
        server.await("/api/pipelines/busy", read -> !read.get("summary").has("schedule"));
        server.call("POST", first + "/stop", Map.of()).expect(202);
        server.awaitEnd(first, "stopped");

        // The command carries on where the server was stopped, and the schedule gives way to it.
        Installation.Running command = installed.start("run", "pipelines/busy.yaml", "--tap", "in");
        command.await(() -> command.err().toFile().length() > 1000);
        server.write("busy", text + "schedule: {cron: '* * * * * *'}");
        server.await("/api/runs?pipeline=busy&limit=1", page -> page.toString().contains("already running with"));
        installed.write("busy.end", "");
        command.finish().expect(0);
        server.await(
                "/api/runs?pipeline=busy&status=succeeded",
                page -> page.at("/runs/0/trigger").asText().equals("schedule"));
        server.write("busy", text);
    }
}
