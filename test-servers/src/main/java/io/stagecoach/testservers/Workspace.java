package io.stagecoach.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The temporary directory and the processes of one server, which go when it is closed or the JVM exits. */
final class Workspace {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Path directory;
    private final Deque<Cleanup> cleanups = new ArrayDeque<>();
    private @Nullable Service service;

    /** The server's process, and how to start and stop it. */
    private record Service(List<String> command, Address address, Stopper stopper, Process process) {}

    private Workspace(Path directory) {
        this.directory = directory;
        cleanups.push(() -> delete(directory));
    }

    /** Runs a launch in a new workspace. A failure leaves nothing behind, and quotes what the programs printed. */
    static Server start(Launch launch) {
        Workspace workspace;
        try {
            workspace = new Workspace(
                    Files.createTempDirectory("stagecoach-server-").toAbsolutePath());
        } catch (IOException e) {
            throw new IllegalStateException("Can't create a temporary directory for the server: " + e, e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(workspace::close, "stop-test-server"));
        try {
            return new Server(launch.run(workspace), workspace::close, workspace::restart);
        } catch (IOException | InterruptedException | RuntimeException e) {
            String output = workspace.output();
            workspace.close();
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new IllegalStateException("The server didn't start: " + e.getMessage() + "\n" + output, e);
        }
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    Path directory() {
        return directory;
    }

    /** Cleanups run last to first. */
    synchronized void onClose(Cleanup cleanup) {
        cleanups.push(cleanup);
    }

    /** Starts a program, which is killed on close if it still runs. */
    synchronized Process spawn(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()));
        // Settings meant for the user's own servers must not reach this one.
        builder.environment().keySet().removeIf(name -> name.startsWith("PG") || name.startsWith("MYSQL_"));
        // PostgreSQL on macOS refuses to start without a valid locale.
        builder.environment().put("LC_ALL", "C");
        Process process = builder.start();
        onClose(() -> {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly().waitFor();
            }
        });
        return process;
    }

    /** Starts the server, and waits until it accepts logins. */
    synchronized void serve(List<String> command, Address address, Stopper stopper)
            throws IOException, InterruptedException {
        Process process = spawn(command);
        onClose(() -> {
            if (process.isAlive()) {
                stopper.stop(process, Shutdown.CRASH);
            }
        });
        service = new Service(command, address, stopper, process);
        awaitLogin(address, process::isAlive);
    }

    private synchronized void restart(Shutdown shutdown) {
        Service running = service;
        if (running == null) {
            throw new IllegalStateException("A server in a container can't be restarted.");
        }
        try {
            running.stopper().stop(running.process(), shutdown);
            running.process().waitFor();
            serve(running.command(), running.address(), running.stopper());
        } catch (IOException e) {
            throw new IllegalStateException("The server didn't restart: " + e.getMessage() + "\n" + output(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The server's restart was interrupted.", e);
        }
    }

    /** Runs a program to its successful end. */
    void run(List<String> command) throws IOException, InterruptedException {
        Process process = spawn(command);
        if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new IOException(String.join(" ", command) + " timed out");
        }
        if (process.exitValue() != 0) {
            throw new IOException(String.join(" ", command) + " ended with status " + process.exitValue());
        }
    }

    void awaitLogin(Address address, BooleanSupplier running) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            try {
                address.connect().close();
                return;
            } catch (SQLException e) {
                if (!running.getAsBoolean() || Instant.now().isAfter(deadline)) {
                    throw new IOException(e.getMessage(), e);
                }
                Thread.sleep(50);
            }
        }
    }

    private Path log() {
        return directory.resolve("output.log");
    }

    private String output() {
        try {
            return new String(Files.readAllBytes(log()), UTF_8);
        } catch (IOException nothingRan) {
            return "";
        }
    }

    private synchronized void close() {
        boolean interrupted = Thread.interrupted();
        while (!cleanups.isEmpty()) {
            try {
                cleanups.pop().run();
            } catch (InterruptedException e) {
                interrupted = true;
            } catch (IOException | RuntimeException e) {
                System.err.println("Can't clean up the server in " + directory + ": " + e);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static void delete(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    interface Launch {
        /** Returns the administrator's address once it accepts logins. */
        Address run(Workspace workspace) throws IOException, InterruptedException;
    }

    interface Stopper {
        void stop(Process server, Shutdown shutdown) throws IOException, InterruptedException;
    }

    interface Cleanup {
        void run() throws IOException, InterruptedException;
    }
}
