package io.stagecoach.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.benchmarks.Outcome.Failed;
import io.stagecoach.benchmarks.Outcome.Measured;
import io.stagecoach.benchmarks.Outcome.Skipped;
import io.stagecoach.testservers.Database;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Runs tools on workloads from the same starting state, and verifies every result. */
final class Benchmark {
    private static final int LOG_LINES_SHOWN = 25;
    private static final double FAR_BEHIND = 1.5;

    private final Databases databases;
    private final Fixtures fixtures;
    private final Meter meter;
    private final Path directory;
    private final PrintStream progress;

    Benchmark(Databases databases, Meter meter, Path directory, PrintStream progress) {
        this.databases = databases;
        this.fixtures = new Fixtures(databases, directory);
        this.meter = meter;
        this.directory = directory;
        this.progress = progress;
    }

    /** Starts each tool once, then waits for whatever a first start leaves running in the background. */
    void warmUp(List<Tool> tools, Duration pause) throws IOException, SQLException, InterruptedException {
        progress.println("Warming up");
        for (Workload small : List.of(Workload.TEN_ROWS, Workload.ROW_API_START)) {
            run(small, 10, tools, 1);
        }
        Thread.sleep(pause.toMillis());
    }

    /** Tools take turns, so that a slow spell of the machine does not fall on one of them alone. */
    List<Report.Line> run(Workload workload, long scale, List<Tool> tools, int repeats)
            throws IOException, SQLException, InterruptedException {
        List<Tool> entrants = tools.stream()
                .filter(tool -> tool.takesPartIn(workload, databases.targetIsGreenplum()))
                .toList();
        Map<Tool, Outcome> outcomes = new HashMap<>();
        Map<Tool.Input, Job> jobs = new EnumMap<>(Tool.Input.class);
        progress.println(workload.title(scale));
        for (Tool tool : entrants) {
            tool.missing().ifPresent(reason -> outcomes.put(tool, new Skipped(reason)));
            if (!outcomes.containsKey(tool) && !jobs.containsKey(tool.input())) {
                jobs.put(tool.input(), fixtures.prepare(workload, scale, tool.input()));
            }
        }
        for (int repeat = 0; repeat < repeats; repeat++) {
            for (Tool tool : entrants) {
                if (!outcomes.containsKey(tool) || isWorthRepeating(tool, outcomes)) {
                    outcomes.merge(tool, runOnce(tool, Objects.requireNonNull(jobs.get(tool.input()))), Outcome::then);
                }
            }
        }
        return entrants.stream()
                .map(tool -> new Report.Line(
                        tool.id(),
                        tool.role(),
                        Optional.ofNullable(jobs.get(tool.input()))
                                .map(Job::rows)
                                .orElse(0L),
                        Objects.requireNonNull(outcomes.get(tool))))
                .toList();
    }

    /** A sentence on how soon a followed run shows a message. */
    String latency(Tool stagecoach) throws IOException, SQLException, InterruptedException {
        Path own = Files.createDirectories(directory.resolve("latency"));
        return Latency.measure(stagecoach, fixtures.messages.broker(), databases.target(), own);
    }

    /** A peer that is far behind another can't become the best, and takes most of the benchmark's time. */
    private static boolean isWorthRepeating(Tool tool, Map<Tool, Outcome> outcomes) {
        return outcomes.get(tool) instanceof Measured own
                && (tool.role() != Tool.Role.PEER
                        || outcomes.entrySet().stream()
                                .noneMatch(other -> other.getKey().role() == Tool.Role.PEER
                                        && other.getValue() instanceof Measured rival
                                        && rival.seconds() * FAR_BEHIND < own.seconds()));
    }

    private Outcome runOnce(Tool tool, Job job) throws IOException, InterruptedException {
        Path own = Files.createDirectories(directory.resolve(tool.id()));
        Path log = own.resolve(job.workload().id() + ".log");
        Command command = tool.prepare(job, own);
        Database target = job.target().database();
        Path errors = own.resolve(Job.ERRORS);

        Files.deleteIfExists(errors);
        target.execute("DROP TABLE IF EXISTS " + job.target().name());
        target.execute(job.setUp().toArray(String[]::new));
        Outcome outcome = meter.measure(command, own, log);
        if (outcome instanceof Measured) {
            Job.Expected expected = job.expected();
            String checksum = target.value(expected.query());
            int errorRows = Files.exists(errors) ? Files.readAllLines(errors).size() : 0;
            if (!expected.checksum().equals(checksum)) {
                outcome = new Failed("loaded " + checksum + " instead of " + expected.checksum());
            } else if (errorRows != expected.errorRows()) {
                outcome = new Failed("wrote " + errorRows + " error rows instead of " + expected.errorRows());
            }
        }

        progress.println("  " + tool.id() + ": " + Report.summary(outcome));
        if (outcome instanceof Failed) {
            showEnd(log);
        }
        return outcome;
    }

    private void showEnd(Path log) throws IOException {
        List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
        lines.stream()
                .skip(Math.max(0, lines.size() - LOG_LINES_SHOWN))
                .forEach(line -> progress.println("    " + line));
    }
}
