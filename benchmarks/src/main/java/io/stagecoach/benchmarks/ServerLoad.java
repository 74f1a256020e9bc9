package io.stagecoach.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.stagecoach.testservers.Database;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The workloads that load a server. Each gives a Markdown table, or fails if a run does or its rows are wrong. */
final class ServerLoad {
    enum Part {
        CROWD,
        CHURN,
        WATCH
    }

    private static final int CROWD = 50;
    private static final int CROWD_INTO_TABLES = 20;
    private static final Duration CROWD_TIME = Duration.ofSeconds(20);
    private static final int LIBRARIES = 5;
    private static final int UPGRADES = 100;
    private static final int RUNS_A_VERSION = 15;
    private static final int SMALL_RUN = 100;
    private static final int READINGS = 5;
    private static final double MEGABYTE = 1 << 20;

    private final RunningServer server;
    private final Database database;
    private final List<String> libraries =
            IntStream.range(0, LIBRARIES).mapToObj(index -> "numbers" + index).toList();

    ServerLoad(RunningServer server, Database database) throws IOException, InterruptedException {
        this.server = server;
        this.database = database;
        for (String id : libraries) {
            server.build(id);
        }
        server.install(libraries);
    }

    String run(Part part, long rows, int repeats) throws IOException, InterruptedException {
        return switch (part) {
            case CROWD -> crowd();
            case CHURN -> churn();
            case WATCH -> watch(rows, repeats);
        };
    }

    private static String pipeline(String library, long rows, String target) {
        return "stages:\n  - {id: in, type: %s, limit: %d}\n  - {id: pick, type: select, drop: [amount]}\n  - {id: out, %s}\n"
                .formatted(library, rows, target);
    }

    private String table(String name) {
        database.execute("CREATE TABLE " + name + " (n bigint, name text)");
        return "type: jdbc-target, url: '%s', user: '%s', password: '%s', table: %s"
                .formatted(database.url(), database.user(), database.password(), name);
    }

    private void requireRows(String table, long rows) throws IOException {
        String found = String.valueOf(database.value("SELECT count(*) FROM " + table));
        if (!found.equals(Long.toString(rows))) {
            throw new IOException(table + " has " + found + " rows, not " + rows);
        }
    }

    /** Every pipeline runs as fast as it can, so the cores are never idle. */
    private String crowd() throws IOException, InterruptedException {
        List<String> runs = new ArrayList<>();
        for (int index = 0; index < CROWD; index++) {
            String name = "crowd" + index;
            String target = index < CROWD_INTO_TABLES ? table(name) : "type: file-target, path: ../" + name + ".csv";
            server.save(name, "commitEvery: 1s\n" + pipeline(libraries.get(index % LIBRARIES), Long.MAX_VALUE, target));
        }
        for (int index = 0; index < CROWD; index++) {
            runs.add(server.start("crowd" + index));
        }
        for (String run : runs) {
            server.await(
                    run,
                    200,
                    detail -> detail.at("/run/written").asLong() > 0
                            || detail.path("run").has("ended"));
        }
        Map<String, List<Long>> times = askAround(runs);
        double heap = metric(server.metricsAtRest(), "jvm_memory_used_bytes{area=\"heap\"") / MEGABYTE;
        for (String run : runs) {
            server.post(run + "/stop");
        }
        long written = 0;
        for (int index = 0; index < CROWD; index++) {
            JsonNode end = server.await(
                            runs.get(index), 100, detail -> detail.path("run").has("ended"))
                    .path("run");
            long rows = end.path("written").asLong();
            // A stop that cuts a commit short leaves its count for the next run to find out.
            boolean inDoubt = end.path("code").asText().equals("commit-in-doubt");
            if (!inDoubt) {
                server.awaitEnd(runs.get(index), "stopped", 0);
            }
            if (index < CROWD_INTO_TABLES && !inDoubt) {
                requireRows("crowd" + index, rows);
            }
            written += rows;
        }
        times.put("all", times.values().stream().flatMap(List::stream).toList());
        StringBuilder table = new StringBuilder(format(
                "%n%d pipelines at once wrote %,d rows, with %.0f MB of live heap. Answers in ms:%n%n| request | count | median | 95th percentile | most |%n|---|--:|--:|--:|--:|%n",
                CROWD, written, heap));
        times.forEach((path, nanos) -> table.append(format(
                "| %s | %d | %.1f | %.1f | %.1f |%n",
                path, nanos.size(), percentile(nanos, 50), percentile(nanos, 95), percentile(nanos, 100))));
        return table.toString();
    }

    private Map<String, List<Long>> askAround(List<String> runs) throws IOException, InterruptedException {
        List<String> paths =
                List.of("/api/pipelines", "/api/runs", "/api/stages", "RUN", "RUN/throughput", "RUN/stages/pick/rows");
        Map<String, List<Long>> times = new LinkedHashMap<>();
        long end = System.nanoTime() + CROWD_TIME.toNanos();
        for (int round = 0; System.nanoTime() - end < 0; round++) {
            for (String path : paths) {
                long start = System.nanoTime();
                server.get(path.replace("RUN", runs.get(round % runs.size())));
                times.computeIfAbsent(path, none -> new ArrayList<>()).add(System.nanoTime() - start);
                Thread.sleep(20);
            }
        }
        return times;
    }

    private String churn() throws IOException, InterruptedException {
        for (String id : libraries) {
            server.save(id, pipeline(id, SMALL_RUN, table(id)));
        }
        StringBuilder table = new StringBuilder(
                format(
                        "%n| runs | upgrades | heap MB | metaspace MB | threads | open files | connections |%n|--:|--:|--:|--:|--:|--:|--:|%n"));
        int rounds = UPGRADES / LIBRARIES;
        for (int round = 1; round <= rounds; round++) {
            server.install(libraries);
            for (int repeat = 0; repeat < RUNS_A_VERSION; repeat++) {
                List<String> runs = new ArrayList<>();
                for (String id : libraries) {
                    runs.add(server.start(id));
                }
                for (String run : runs) {
                    server.awaitEnd(run, "succeeded", 20);
                }
            }
            if (round % (rounds / READINGS) == 0) {
                String metrics = server.metricsAtRest();
                table.append(
                        format(
                                "| %d | %d | %.1f | %.1f | %.0f | %.0f | %s |%n",
                                round * LIBRARIES * RUNS_A_VERSION,
                                round * LIBRARIES,
                                metric(metrics, "jvm_memory_used_bytes{area=\"heap\"") / MEGABYTE,
                                metric(metrics, "jvm_memory_used_bytes{area=\"nonheap\",id=\"Metaspace\"") / MEGABYTE,
                                metric(metrics, "jvm_threads_live_threads"),
                                metric(metrics, "process_files_open_files"),
                                database.value(
                                        "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'")));
            }
        }
        for (String id : libraries) {
            requireRows(id, (long) rounds * RUNS_A_VERSION * SMALL_RUN);
        }
        return table.toString();
    }

    /** The watcher asks for all that the console shows of a run, twice as often as the console does. */
    private String watch(long rows, int repeats) throws IOException, InterruptedException {
        server.save("watched", pipeline(libraries.get(0), rows, "type: file-target, path: ../watched.csv"));
        double[] seconds = {Double.MAX_VALUE, Double.MAX_VALUE};
        double[] processor = seconds.clone();
        for (int turn = 0; turn < 2 * repeats; turn++) {
            int watched = turn % 2;
            Duration before = server.processorTime();
            String run = server.start("watched");
            while (watched == 1 && !server.get(run).contains("\"ended\"")) {
                for (String part :
                        List.of("/throughput", "/errors", "/stages/in/rows", "/stages/pick/rows", "/stages/out/rows")) {
                    server.get(run + part);
                }
                Thread.sleep(500);
            }
            seconds[watched] = Math.min(
                    seconds[watched],
                    server.awaitEnd(run, "succeeded", 2000).path("seconds").asDouble());
            processor[watched] = Math.min(
                    processor[watched], server.processorTime().minus(before).toMillis() / 1000.0);
        }
        return format(
                "%n| %,d rows | unwatched | watched | cost |%n|---|--:|--:|--:|%n| seconds | %.2f | %.2f | %.1f%% |%n| processor seconds | %.2f | %.2f | %.1f%% |%n",
                rows,
                seconds[0],
                seconds[1],
                100 * (seconds[1] / seconds[0] - 1),
                processor[0],
                processor[1],
                100 * (processor[1] / processor[0] - 1));
    }

    private static double metric(String metrics, String start) {
        return metrics.lines()
                .filter(line -> line.startsWith(start))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    private static double percentile(List<Long> nanos, int percent) {
        return nanos.stream().sorted().toList().get((nanos.size() * percent + 99) / 100 - 1) / 1e6;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, @Nullable Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
