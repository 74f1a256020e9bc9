package io.stagecoach.testservers;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A job manager and task managers of one slot each, as processes on loopback, from the jars of a distribution. */
public final class FlinkCluster implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final String CONFIGURATION = """
            rest.address: 127.0.0.1
            rest.bind-address: 127.0.0.1
            rest.port: %d
            jobmanager.rpc.address: 127.0.0.1
            jobmanager.bind-host: 127.0.0.1
            jobmanager.rpc.port: %d
            taskmanager.host: 127.0.0.1
            taskmanager.bind-host: 127.0.0.1
            taskmanager.cpu.cores: 1
            taskmanager.memory.task.heap.size: 512m
            taskmanager.memory.task.off-heap.size: 0m
            taskmanager.memory.framework.heap.size: 128m
            taskmanager.memory.framework.off-heap.size: 128m
            taskmanager.memory.network.min: 64m
            taskmanager.memory.network.max: 64m
            taskmanager.memory.managed.size: 0m
            taskmanager.memory.jvm-metaspace.size: 256m
            taskmanager.memory.jvm-overhead.min: 192m
            taskmanager.memory.jvm-overhead.max: 192m
            heartbeat.interval: 1s
            """;

    private final Path home;
    private final Path folder;
    private final List<String> classPath = new ArrayList<>();
    private final List<String> options;
    private final int port;
    private final Map<String, Process> processes = new ConcurrentHashMap<>();
    private final HttpClient http = HttpClient.newHttpClient();
    private int started;

    /**
     * Starts the job manager, and does not wait for it.
     *
     * @param folder gets the settings, the temporary files, and a log for each process
     * @param first what comes before Flink on the class path, such as a logger
     * @param options for each JVM
     */
    public FlinkCluster(Path home, Path folder, List<Path> first, List<String> options) throws IOException {
        this.home = home;
        this.folder = Files.createDirectories(folder);
        this.options = options;
        first.forEach(entry -> classPath.add(entry.toAbsolutePath().toString()));
        jars("engines/flink", "*.jar").stream()
                .filter(jar -> !jar.contains("engine-flink"))
                .forEach(classPath::add);
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket rest = new ServerSocket(0, 1, loopback);
                ServerSocket rpc = new ServerSocket(0, 1, loopback)) {
            port = rest.getLocalPort();
            Files.writeString(folder.resolve("config.yaml"), CONFIGURATION.formatted(port, rpc.getLocalPort()));
        }
        start("jobmanager", List.of(), List.of(), "entrypoint.StandaloneSessionClusterEntrypoint");
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    /** Starts a task manager, does not wait for it, and returns its id. */
    public String addTaskManager(boolean guarded) throws IOException {
        String id = "taskmanager-" + ++started;
        start(
                id,
                guarded ? List.of("-javaagent:" + jars("lib", "security-*.jar").get(0)) : List.of(),
                guarded ? jars("lib", "asm-*.jar") : List.of(),
                "taskexecutor.TaskManagerRunner");
        return id;
    }

    private void start(String id, List<String> agent, List<String> more, String main) throws IOException {
        Path log = folder.resolve(id + ".log");
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(options);
        command.addAll(agent);
        command.addAll(List.of(
                "-Xmx640m",
                "-Djava.io.tmpdir=" + folder,
                "-Dlog.file=" + log,
                "-cp",
                Stream.concat(classPath.stream(), more.stream()).collect(Collectors.joining(File.pathSeparator)),
                "org.apache.flink.runtime." + main,
                "--configDir",
                folder.toString(),
                "-Dtaskmanager.resource-id=" + id));
        processes.put(
                id,
                new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start());
    }

    private List<String> jars(String part, String pattern) throws IOException {
        List<String> jars = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(home.resolve(part), pattern)) {
            entries.forEach(jar -> jars.add(jar.toAbsolutePath().toString()));
        }
        return jars;
    }

    /** Waits until the cluster has just the task managers that are alive, and all are free. */
    public void awaitIdle() throws InterruptedException {
        int slots = processes.size() - 1;
        String idle = "\"slots-total\":%d,\"slots-available\":%d,".formatted(slots, slots);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (String seen = ""; !seen.contains(idle); Thread.sleep(100)) {
            if (System.nanoTime() - deadline > 0 || !processes.values().stream().allMatch(Process::isAlive)) {
                throw new IllegalStateException("Flink is not ready; its logs are in " + folder + ": " + seen);
            }
            try {
                seen = page("/overview");
            } catch (IOException starting) {
                seen = starting.toString();
            }
        }
    }

    /** One of the REST endpoint's pages. */
    public String page(String path) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + address() + path))
                .timeout(PATIENCE)
                .build();
        return http.send(request, HttpResponse.BodyHandlers.ofString()).body();
    }

    /** The job manager and the task managers that are alive, by id. */
    public Map<String, Process> processes() {
        return Map.copyOf(processes);
    }

    /** As by {@code kill -9}. */
    public void kill(String id) {
        requireNonNull(processes.remove(id)).destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        processes().keySet().forEach(this::kill);
    }
}
