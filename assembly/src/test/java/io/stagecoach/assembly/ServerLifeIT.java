package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;

/** How a server starts, ends, and outlives its runs. */
class ServerLifeIT extends InstalledTestBase {
    private static String latestRun(Served server, String pipeline) throws Exception {
        return "/api/runs/" + server.get("/api/pipelines/" + pipeline).at("/summary/lastRun/id");
    }

    @Test
    void interruptedRunsResumeAndStoppedOnesStayStopped() throws Exception {
        installed.install("numbers", Served.numbers(installed, "numbers", "1"));
        Served first = new Served(installed);
        first.write("kept", Served.numbersInto("numbers", "kept"));
        first.write("stopped", Served.numbersInto("numbers", "stopped"));
        String original = first.start("kept");
        String stopped = first.start("stopped");
        long rows = first.awaitRows(original, 0).get("written").asLong();
        // Each point is a second's round, which ends by writing the history.
        int points = first.get(original + "/throughput").size();
        first.await(original + "/throughput", now -> now.size() >= points + 2);
        first.call("POST", "/api/pipelines/stopped/stop", Map.of()).expect(202);
        first.process.signal("KILL");
        first.process.finish();

        try (Served second = new Served(installed)) {
            assertThat(second.token).isEqualTo(first.token);
            assertThat(Files.getPosixFilePermissions(installed.work.resolve("state/server/token")))
                    .hasSize(2);
            JsonNode killed = second.awaitEnd(original, "interrupted");
            assertThat(killed.get("written").asLong()).isGreaterThanOrEqualTo(rows);
            assertThat(killed.get("seconds").asDouble()).isPositive();
            assertThat(second.get(original + "/report").get("status").asText()).isEqualTo("interrupted");
            JsonNode resumed = second.awaitRows(latestRun(second, "kept"), rows + 20);
            assertThat(original).endsWith("/" + resumed.get("resumes"));
            rows = resumed.get("written").asLong();
            assertThat(installed.command("serve", "--port", "0").expect(1).err())
                    .contains("Another server");
        }
        try (Served third = new Served(installed)) {
            String last = latestRun(third, "kept");
            third.awaitRows(last, rows + 20);
            third.finish("kept", last);
            assertThat(third.get("/api/runs?pipeline=kept").findValuesAsText("status"))
                    .containsExactly("succeeded", "interrupted", "interrupted");
            assertThat(latestRun(third, "stopped")).isEqualTo(stopped);
            third.awaitEnd(stopped, "stopped");
        }
    }

    @Test
    void aPipelineThatFillsTheHeapDisturbsNoOther() throws Exception {
        installed.install("numbers", Served.numbers(installed, "numbers", "1"));
        installed.install("hoard", installed.compile("Hoard", """
                @Stage(name = "hoard")
                public class Hoard implements Source {
                    private static final java.util.List<byte[]> KEPT = new java.util.ArrayList<>();
                    public Offset produce(Offset offset, int size, BatchMaker out) throws Exception {
                        KEPT.add(new byte[200_000]);
                        Thread.sleep(2);
                        out.add().set("n", KEPT.size());
                        return Offset.of(KEPT.size());
                    }
                }
                """));
        installed.environment.put("JAVA_OPTS", "-Xmx256m");
        try (Served server = new Served(installed)) {
            server.write(
                    "calm",
                    Served.numbersInto("numbers", "calm")
                            .replace(
                                    "  - {id: out",
                                    "  - {type: javascript, script: 'var twice = n * 2'}\n  - {id: out"));
            String calm = server.start("calm");
            server.awaitRows(calm, 0);
            server.write("hoard", "stages: [{type: hoard}]");
            assertThat(server.awaitEnd(server.start("hoard"), "failed")
                            .get("code")
                            .asText())
                    .isEqualTo("out-of-memory");
            server.await("/api/server", now -> now.get("generation").asInt() > 1);
            server.finish("calm", calm);
        }
    }

    @Test
    void listeningElsewhereNeedsTls() throws Exception {
        assertThat(installed.command("serve", "--host", "0.0.0.0").expect(2).err())
                .contains("needs TLS");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        installed
                .launch(List.of(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-keystore",
                        "tls.p12",
                        "-storepass",
                        "MARKER",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1"))
                .finish()
                .expect(0);
        installed.environment.put("STAGECOACH_KEYSTORE_PASSWORD", "MARKER");
        try (Served server = new Served(installed, "--keystore", "tls.p12")) {
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(KeyStore.getInstance(installed.work.resolve("tls.p12").toFile(), "MARKER".toCharArray()));
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, trust.getTrustManagers(), null);
            server.client = HttpClient.newBuilder().sslContext(tls).build();
            assertThat(server.address).hasScheme("https");
            server.send(server.request("/api/stages").header("Origin", "https://" + server.address.getAuthority()))
                    .expect(200);
        }
    }
}
