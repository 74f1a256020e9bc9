package io.stagecoach.testkafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder, settings and process of one broker, which is its own controller. */
final class BrokerProcess {
    static final String USER = "etl";
    static final String PASSWORD = "sasl-Sesame-41";
    static final String STORE_PASSWORD = "store-Sesame-42";

    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final String STARTED = "Kafka Server started";
    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            controller.quorum.voters=1@127.0.0.1:%2$d
            controller.listener.names=CONTROLLER
            listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d%3$s
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL
            log.dirs=data
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            transaction.state.log.num.partitions=1
            broker.heartbeat.interval.ms=200
            broker.session.timeout.ms=3000
            log.cleaner.backoff.ms=200
            log.cleaner.dedupe.buffer.size=2000000
            """;
    private static final String SECURITY = """
            ssl.keystore.location=broker.p12
            ssl.keystore.type=PKCS12
            ssl.keystore.password=%1$s
            ssl.truststore.location=broker.p12
            ssl.truststore.type=PKCS12
            ssl.truststore.password=%1$s
            listener.name.sasl_ssl.ssl.client.auth=required
            sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256
            listener.name.sasl_ssl.plain.sasl.jaas.config=\
            org.apache.kafka.common.security.plain.PlainLoginModule required user_%2$s="%3$s";
            listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config=\
            org.apache.kafka.common.security.scram.ScramLoginModule required;
            """;

    final Path folder = Files.createTempDirectory("stagecoach-kafka-").toAbsolutePath();
    final int port;
    final int securePort;
    private @Nullable Process process;

    BrokerProcess(boolean secured) throws IOException, InterruptedException {
        int controllerPort;
        try (ServerSocket plain = anyPort();
                ServerSocket secure = anyPort();
                ServerSocket controller = anyPort()) {
            port = plain.getLocalPort();
            securePort = secure.getLocalPort();
            controllerPort = controller.getLocalPort();
        }
        Files.writeString(
                folder.resolve("broker.properties"),
                SETTINGS.formatted(port, controllerPort, secured ? ",SASL_SSL://127.0.0.1:" + securePort : "")
                        + (secured ? SECURITY.formatted(STORE_PASSWORD, USER, PASSWORD) : ""));
        String keys = "-genkeypair -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1 -keystore broker.p12 -storepass ";
        if (secured
                && spawn("keytool", List.of((keys + STORE_PASSWORD).split(" "))).waitFor() != 0) {
            throw new IOException("keytool failed: " + output());
        }
    }

    private static ServerSocket anyPort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    /** Returns once the broker serves. */
    synchronized void start() throws IOException, InterruptedException {
        List<String> arguments = List.of(
                "-XX:TieredStopAtLevel=1",
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info",
                "-cp",
                classPath(),
                BrokerProcess.class.getPackageName() + ".BrokerMain",
                "broker.properties");
        Process started = spawn("java", arguments);
        process = started;
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!output().contains(STARTED)) {
            if (!started.isAlive() || Instant.now().isAfter(deadline)) {
                started.destroyForcibly();
                throw new IOException("The broker didn't start:\n" + output());
            }
            Thread.sleep(50);
        }
    }

    synchronized void stop(boolean crash) {
        if (process != null) {
            // Process.destroy would also close the broker's input, at which it halts.
            ProcessHandle handle = process.toHandle();
            if (crash) {
                handle.destroyForcibly();
            } else {
                handle.destroy();
            }
            process.onExit().join();
        }
    }

    synchronized void delete() {
        stop(true);
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            } catch (IOException e) {
                System.err.println("Can't delete the broker's folder: " + e);
            }
        }
    }

    private Process spawn(String program, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", program).toString());
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output.log").toFile())
                .start();
    }

    private String output() throws IOException {
        return new String(Files.readAllBytes(folder.resolve("output.log")), UTF_8);
    }

    private static String classPath() throws IOException {
        try (InputStream in = Objects.requireNonNull(BrokerProcess.class.getResourceAsStream("class-path"))) {
            Path own = Path.of(BrokerProcess.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return own + File.pathSeparator + new String(in.readAllBytes(), UTF_8).strip();
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}
