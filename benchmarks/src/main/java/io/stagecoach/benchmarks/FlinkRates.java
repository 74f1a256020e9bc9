package io.stagecoach.benchmarks;

import io.stagecoach.testservers.FlinkCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares the engines' steady rates: the slope between two sizes of a workload, which leaves start-up out. */
final class FlinkRates {
    private static final String ID = "flink";

    private static final int LARGER = 3;
    private static final int TASK_MANAGERS = 2;
    private static final String HEADER = """

            ### %s, and %d times as many

            | engine | rows a second | of the local rate | CPU seconds a million rows | seconds to start |
            |---|--:|--:|--:|--:|
            """;

    private final Benchmark benchmark;
    private final FlinkCluster cluster;
    private final List<Engine> engines;
    private final int repeats;

    /** Stagecoach with as many lanes as the cluster has slots. */
    private record Engine(String id, Stagecoach local, List<String> options) implements Tool {
        @Override
        public Role role() {
            return Role.SUBJECT;
        }

        @Override
        public Optional<String> missing() {
            return local.missing();
        }

        @Override
        public boolean takesPartIn(Workload workload, boolean intoGreenplum) {
            return true;
        }

        @Override
        public Command prepare(Job job, Path directory) throws IOException {
            Command command = local.prepare(job, directory);
            Path pipeline = directory.resolve(command.words().get(2));
            Files.writeString(pipeline, "\nparallelism: " + TASK_MANAGERS + "\n", StandardOpenOption.APPEND);
            return new Command(
                    Stream.concat(command.words().stream(), options.stream()).toList(), command.environment());
        }
    }

    private FlinkRates(Benchmark benchmark, FlinkCluster cluster, Stagecoach local, int repeats) {
        this.benchmark = benchmark;
        this.cluster = cluster;
        this.repeats = repeats;
        this.engines = List.of(
                new Engine("local", local, List.of()),
                new Engine("embedded", local, List.of("--engine", ID)),
                new Engine("cluster", local, List.of("--engine", ID, "--cluster", cluster.address())));
    }

    /** Returns Markdown, and throws if a run fails or loads wrong rows. */
    static String run(
            Benchmark benchmark,
            Installations installations,
            Path directory,
            List<Workload> workloads,
            int rows,
            int repeats)
            throws IOException, SQLException, InterruptedException {
        Path home = installations.home("STAGECOACH_HOME", Stagecoach.LAUNCHER).orElseThrow();
        List<String> options = List.of("@" + home.resolve("lib/jvm.options"), "-XX:+UseSerialGC");
        try (FlinkCluster cluster = new FlinkCluster(home, directory, List.of(), options)) {
            for (int started = 0; started < TASK_MANAGERS; started++) {
                cluster.addTaskManager(true);
            }
            FlinkRates rates =
                    new FlinkRates(benchmark, cluster, new Stagecoach(installations, Tool.Input.ALL), repeats);
            // A cluster's first job also compiles Flink's own code.
            rates.measure(rates.engines.get(2), workloads.get(0), rows);
            StringBuilder text = new StringBuilder();
            for (Workload workload : workloads) {
                text.append(rates.table(workload, rows));
            }
            return text.toString();
        }
    }

    private String table(Workload workload, int rows) throws IOException, SQLException, InterruptedException {
        StringBuilder text = new StringBuilder(HEADER.formatted(workload.title(rows), LARGER));
        long larger = (long) LARGER * rows;
        double added = (double) (workload.rows(larger) - workload.rows(rows));
        double localRate = 0;
        for (Engine engine : engines) {
            Outcome small = measure(engine, workload, rows);
            Outcome large = measure(engine, workload, larger);
            for (int repeat = 1; repeat < repeats; repeat++) {
                small = small.then(measure(engine, workload, rows));
                large = large.then(measure(engine, workload, larger));
            }
            Outcome.Measured first = (Outcome.Measured) small;
            Outcome.Measured second = (Outcome.Measured) large;
            double rate = added / (second.seconds() - first.seconds());
            localRate = localRate == 0 ? rate : localRate;
            text.append(String.format(
                    Locale.ROOT,
                    "| %s | %,.0f | %.0f%% | %.2f | %.1f |%n",
                    engine.id(),
                    rate,
                    100 * rate / localRate,
                    1e6 * (second.cpuSeconds() - first.cpuSeconds()) / added,
                    first.seconds() - (double) workload.rows(rows) / rate));
        }
        return text.toString();
    }

    /** One run, with the cluster's processor time if it ran there. */
    private Outcome measure(Engine engine, Workload workload, long rows)
            throws IOException, SQLException, InterruptedException {
        cluster.awaitIdle();
        double before = clusterSeconds();
        Outcome outcome =
                benchmark.run(workload, rows, List.of(engine), 1).get(0).outcome();
        if (!(outcome instanceof Outcome.Measured own)) {
            throw new IOException(engine.id() + " " + Report.summary(outcome));
        }
        double used = engine.options().contains("--cluster") ? clusterSeconds() - before : 0;
        return new Outcome.Measured(own.seconds(), own.cpuSeconds() + used, own.peakKilobytes());
    }

    private double clusterSeconds() {
        return cluster.processes().values().stream()
                .mapToDouble(process ->
                        (double) process.info().totalCpuDuration().orElseThrow().toMillis() / 1000)
                .sum();
    }
}
