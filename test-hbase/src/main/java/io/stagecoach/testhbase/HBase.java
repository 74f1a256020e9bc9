package io.stagecoach.testhbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/** The JVM's shared HBase. It starts on first use, listens on loopback, and goes when the JVM does. */
public final class HBase {
    private static final String JDK_VARIABLE = "STAGECOACH_TEST_HBASE_JDK";
    private static final String NO_JDK = "Skipping the tests that need HBase, whose server runs only on JDK 17. To run"
            + " them, build with that JDK or set " + JDK_VARIABLE + " to one.";
    private static final List<String> OPENED = List.of(
            "java.lang",
            "java.lang.reflect",
            "java.nio",
            "java.util",
            "jdk.internal.misc",
            "sun.nio.ch",
            "sun.net.util");
    private static final int QUOTED_CHARACTERS = 6000;

    private static @Nullable HBase shared;

    private final Path log;
    private final Writer commands;
    private final BufferedReader answers;
    private final String zookeeper;

    private HBase(String jdk, boolean briefly) throws IOException {
        Path folder = Files.createTempDirectory("stagecoach-hbase-");
        log = folder.resolve("output.log");
        List<String> command = new ArrayList<>(List.of(
                Path.of(jdk, "bin", "java").toString(),
                "-Xmx2g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=" + (briefly ? 1 : 4),
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-Dzookeeper.forceSync=no",
                "-Djava.io.tmpdir=" + folder));
        OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(List.of("-cp", classPath(), HBase.class.getPackageName() + ".ChildCluster", folder.toString()));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(log.toFile())
                .start();
        commands = process.outputWriter(UTF_8);
        answers = process.inputReader(UTF_8);
        zookeeper = answer().get(0);
    }

    /** The server, made to start soon rather than to run fast. Without a JDK 17, aborts the calling test. */
    public static synchronized HBase shared() throws IOException {
        if (shared == null) {
            shared = new HBase(jdk(), true);
        }
        return shared;
    }

    /** A server of the caller's own, with the optimising compiler on. */
    public static HBase forMeasuring() throws IOException {
        return new HBase(jdk(), false);
    }

    /** ZooKeeper's {@code host:port}. */
    public String zookeeper() {
        return zookeeper;
    }

    /** Ends the only region server without letting it flush. */
    public void crashRegionServer() throws IOException {
        ask("crash");
    }

    /** Starts a region server, on a new port, and waits until it has the regions. */
    public void startRegionServer() throws IOException {
        ask("start");
    }

    /** Makes an empty table, in place of any of that name. */
    public void renew(String table, String family) throws IOException {
        ask("renew " + table + " " + family);
    }

    /** Each cell as {@code key family:qualifier=value}, in order, with bytes beyond ASCII as in HBase's shell. */
    public List<String> cells(String table) throws IOException {
        return ask("cells " + table);
    }

    /** The number of rows, and a checksum of all their cells. */
    public String checksum(String table) throws IOException {
        return ask("checksum " + table).get(0);
    }

    private synchronized List<String> ask(String command) throws IOException {
        commands.write(command + "\n");
        commands.flush();
        return answer();
    }

    private List<String> answer() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String line = answers.readLine(); line != null; line = answers.readLine()) {
            if (line.isEmpty()) {
                return lines;
            }
            lines.add(line);
        }
        String output = new String(Files.readAllBytes(log), UTF_8);
        throw new IOException(
                "HBase has ended:\n" + output.substring(Math.max(0, output.length() - QUOTED_CHARACTERS)));
    }

    private static String jdk() {
        Optional<String> own = Optional.of(System.getProperty("java.home"))
                .filter(home -> Runtime.version().feature() == 17);
        return Stream.concat(Stream.ofNullable(System.getenv(JDK_VARIABLE)), own.stream())
                .findFirst()
                .orElseThrow(() -> {
                    System.err.println(NO_JDK);
                    return new TestAbortedException(NO_JDK);
                });
    }

    private static String classPath() throws IOException {
        URI own = URI.create(
                HBase.class.getProtectionDomain().getCodeSource().getLocation().toString());
        try (InputStream jars = Objects.requireNonNull(HBase.class.getResourceAsStream("class-path"))) {
            return Path.of(own) + File.pathSeparator + new String(jars.readAllBytes(), UTF_8).strip();
        }
    }
}
