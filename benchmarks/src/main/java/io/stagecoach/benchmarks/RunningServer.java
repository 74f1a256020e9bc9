package io.stagecoach.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/** A copy of the distribution that serves, and a client for it. */
final class RunningServer implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Path folder;
    private final Path home;
    private final String token = UUID.randomUUID().toString();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process process;
    private final URI address;

    RunningServer(Path distribution, Path folder, String javaOptions) throws IOException {
        this.folder = folder;
        this.home = folder.resolve("served");
        FileUtils.copyDirectory(distribution.toFile(), home.toFile(), null, true, StandardCopyOption.COPY_ATTRIBUTES);
        Files.createDirectories(folder.resolve("pipelines"));
        ProcessBuilder command = new ProcessBuilder(
                        home.resolve("bin/stagecoach").toString(), "serve", "--port", "0", "--state", "state")
                .directory(folder.toFile())
                .redirectError(folder.resolve("server.log").toFile());
        command.environment().put("STAGECOACH_TOKEN", token);
        command.environment().put("STAGECOACH_CACHE", "off");
        command.environment().merge("JAVA_OPTS", " " + javaOptions, String::concat);
        process = command.start();
        String printed = process.inputReader(UTF_8).readLine();
        if (printed == null) {
            throw new IOException("the server did not start: " + Files.readString(folder.resolve("server.log")));
        }
        address = URI.create(printed);
    }

    /** Builds a library whose one source has the library's name. */
    void build(String id) throws IOException, InterruptedException {
        Path work = Files.createDirectories(folder.resolve("build-" + id));
        String source = IOUtils.toString(RunningServer.class.getResource("server/Numbers.java"), UTF_8);
        ExtendedInstallation.compile(
                home,
                List.of(Files.writeString(work.resolve("Numbers.java"), source.replace("NAME", id))),
                Files.createDirectories(work.resolve("classes")),
                Files.createDirectories(work.resolve(id + "/lib")).resolve(id + ".jar"));
        execute("tar", "-czf", folder.resolve(id + ".tar.gz").toString(), "-C", work.toString(), id);
    }

    /** Drops the libraries' archives in, and waits until each has been loaded anew. */
    void install(List<String> ids) throws IOException, InterruptedException {
        Instant before = Instant.now();
        for (String id : ids) {
            Files.copy(
                    folder.resolve(id + ".tar.gz"),
                    home.resolve("user-libs/" + id + ".tar.gz"),
                    StandardCopyOption.REPLACE_EXISTING);
        }
        await(
                "/api/libraries",
                100,
                now -> now.findValuesAsText("loaded").stream()
                                .filter(time -> Instant.parse(time).isAfter(before))
                                .count()
                        >= ids.size());
    }

    void save(String name, String yaml) throws IOException {
        Files.writeString(folder.resolve("pipelines/" + name + ".yaml"), yaml);
    }

    /** Returns the run's path. */
    String start(String name) throws IOException, InterruptedException {
        return "/api/runs/"
                + JSON.readTree(post("/api/pipelines/" + name + "/start")).get("id");
    }

    /** Waits for a run to end as it should. */
    JsonNode awaitEnd(String run, String status, int pauseMillis) throws IOException, InterruptedException {
        JsonNode end = await(run, pauseMillis, detail -> detail.path("run").has("ended"))
                .path("run");
        if (!end.path("status").asText().equals(status)) {
            throw new IOException("a run ended wrongly: " + end);
        }
        return end;
    }

    JsonNode await(String path, int pauseMillis, Predicate<JsonNode> wanted) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            JsonNode answer = JSON.readTree(get(path));
            if (wanted.test(answer)) {
                return answer;
            } else if (Instant.now().isAfter(deadline)) {
                throw new IOException(path + " stays at " + answer);
            }
            Thread.sleep(pauseMillis);
        }
    }

    String get(String path) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(address.resolve(path)));
    }

    String post(String path) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(address.resolve(path)).POST(HttpRequest.BodyPublishers.noBody()));
    }

    private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = client.send(
                request.header("Authorization", "Bearer " + token).build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() >= 400) {
            throw new IOException(response.uri() + " answered " + response.body());
        }
        return response.body();
    }

    /** The metrics, after a full collection. */
    String metricsAtRest() throws IOException, InterruptedException {
        execute(
                Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                Long.toString(process.pid()),
                "GC.run");
        return get("/metrics");
    }

    Duration processorTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    private static void execute(String... command) throws IOException, InterruptedException {
        if (new ProcessBuilder(command)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                != 0) {
            throw new IOException(command[0] + " failed");
        }
    }

    @Override
    public void close() throws InterruptedException {
        process.destroy();
        process.waitFor();
    }
}
