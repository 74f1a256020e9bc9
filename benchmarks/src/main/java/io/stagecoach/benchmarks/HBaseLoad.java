package io.stagecoach.benchmarks;

import io.stagecoach.benchmarks.Outcome.Failed;
import io.stagecoach.benchmarks.Outcome.Measured;
import io.stagecoach.testhbase.HBase;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Loads a CSV file of readings into HBase, with {@link BareMutator} and with Stagecoach, which must leave the same cells. */
record HBaseLoad(Meter meter, Path home, Path directory, PrintStream progress) {
    private static final String TABLE = "readings";
    private static final String FAMILY = "info";
    private static final String BARE = "buffered-mutator";
    private static final int TAGS = 1000;

    Report run(int rows, int repeats, Duration pause) throws IOException, InterruptedException {
        HBase server = HBase.forMeasuring();
        progress.println("Warming up");
        // The server's compilers need rows, or whoever runs first would pay for them.
        measure(server, Math.min(rows, 200_000), 1);
        Thread.sleep(pause.toMillis());
        String title = String.format(Locale.ROOT, "CSV to HBase (%,d rows)", rows);
        progress.println(title);
        Report report = new Report();
        report.add(
                title,
                measure(server, rows, repeats).entrySet().stream()
                        .map(tool -> new Report.Line(
                                tool.getKey(),
                                tool.getKey().equals(BARE) ? Tool.Role.PEER : Tool.Role.SUBJECT,
                                rows,
                                tool.getValue()))
                        .toList());
        return report;
    }

    private Map<String, Outcome> measure(HBase server, int rows, int repeats) throws IOException, InterruptedException {
        Map<String, Command> tools = commands(server, writeRows(rows));
        Map<String, Outcome> outcomes = new LinkedHashMap<>();
        String expected = null;
        for (int repeat = 0; repeat < repeats; repeat++) {
            for (Map.Entry<String, Command> tool : tools.entrySet()) {
                server.renew(TABLE, FAMILY);
                Outcome outcome = meter.measure(tool.getValue(), directory, directory.resolve(tool.getKey() + ".log"));
                String found = server.checksum(TABLE);
                expected = expected == null ? found : expected;
                if (outcome instanceof Measured && !(found.equals(expected) && found.startsWith(rows + " rows"))) {
                    outcome = new Failed("loaded " + found + ", and the first run " + expected);
                }
                progress.println("  " + tool.getKey() + ": " + Report.summary(outcome));
                outcomes.merge(tool.getKey(), outcome, Outcome::then);
            }
        }
        return outcomes;
    }

    private Map<String, Command> commands(HBase server, Path file) throws IOException {
        Path pipeline = Files.writeString(
                directory.resolve("hbase.yaml"), """
                stages:
                  - {type: file-source, path: %s}
                  - {type: hbase-target, zookeeper: '%s', table: %s, family: %s, rowKey: [tagname, time]}
                """.formatted(file.getFileName(), server.zookeeper(), TABLE, FAMILY));
        Map<String, Command> tools = new LinkedHashMap<>();
        tools.put(
                BARE,
                Command.of(
                        Installations.java(),
                        "-XX:+UseSerialGC",
                        "--add-opens=java.base/java.nio=ALL-UNNAMED",
                        "-Dorg.apache.hbase.thirdparty.io.netty.tryReflectionSetAccessible=true",
                        "-classpath",
                        home.resolve("libs/hbase/lib") + "/*" + File.pathSeparator
                                + System.getProperty("java.class.path"),
                        HBaseLoad.class.getPackageName() + ".BareMutator",
                        file.toString(),
                        server.zookeeper(),
                        TABLE,
                        FAMILY));
        tools.put(
                "stagecoach",
                Command.of(home.resolve("bin/stagecoach").toString(), "run", pipeline.toString())
                        .with(Map.of(
                                "STAGECOACH_STATE", directory.resolve("state").toString())));
        return tools;
    }

    /** Every tag has a reading each second, so keys arrive in no order. */
    private Path writeRows(int rows) throws IOException {
        Path file = directory.resolve("readings.csv");
        Random random = new Random(1);
        LocalDateTime start = LocalDateTime.of(2021, 5, 19, 0, 0);
        DateTimeFormatter seconds = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("tagname,time,value,status,unit\n");
            for (int row = 0; row < rows; row++) {
                out.write("plant.sensor" + (row * 7L % TAGS) + "," + seconds.format(start.plusSeconds(row / TAGS)) + ","
                        + BigDecimal.valueOf(random.nextInt(1_000_000), 3) + ","
                        + (random.nextInt(10) == 0 ? "doubtful" : "good") + ",kPa\n");
            }
        }
        return file;
    }
}
