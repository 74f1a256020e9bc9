package io.stagecoach.benchmarks;

import io.stagecoach.benchmarks.Feature.Case;
import io.stagecoach.benchmarks.Outcome.Failed;
import io.stagecoach.benchmarks.Outcome.Measured;
import io.stagecoach.benchmarks.Trials.Attempt;
import io.stagecoach.embedded.Embedded;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Times each {@link Feature} by the command, the Java API, the server and a DataX job, beside its floor. */
final class Doors {
    private static final int FEW_ROWS = 10;

    /** The first run in a JVM that stays up loads the feature's classes. */
    private static final int SMALL_REPEATS = 2;

    private static final int GROWTH = 10;
    private static final int POLL_MILLIS = 5;

    private final Bench bench;
    private final Trials trials;
    private final Fixtures fixtures;
    private int runs;

    Doors(Bench bench) {
        this.bench = bench;
        this.trials = new Trials(bench);
        this.fixtures = new Fixtures(bench.databases(), bench.directory());
    }

    Bench.Result run(List<Feature> features, int rows) throws IOException, SQLException, InterruptedException {
        Tally small =
                new Tally("Ten rows, in seconds", "feature", "floor", "command", "Java API", "server", "DataX job");
        Tally large = new Tally(
                "Many rows, in times the floor's seconds; the command and job without the time of ten rows",
                "feature",
                "rows",
                "floor, seconds",
                "command",
                "Java API",
                "server",
                "DataX job",
                "command's CPU seconds",
                "peak MB");
        warmUp(features.get(0));
        try (var embedded = Embedded.builder()
                        .state(bench.directory().resolve("embedded"))
                        .trustScripts()
                        .log(Level.ERROR, (level, stage, text) -> System.err.println(text))
                        .build();
                RunningServer server = new RunningServer(
                        bench.home(), Files.createDirectories(bench.directory().resolve("server")), "")) {
            for (Feature feature : features) {
                Times few = time(make(feature, FEW_ROWS), embedded, server, SMALL_REPEATS);
                small.add(
                        feature.id(),
                        Tally.seconds(few.floor),
                        Tally.seconds(few.command),
                        Tally.seconds(few.api),
                        Tally.seconds(few.server),
                        few.job instanceof Outcome.Skipped ? "" : Tally.seconds(few.job));
                long count = Math.max(FEW_ROWS, rows / feature.divisor());
                Times many = time(make(feature, count), embedded, server, bench.repeats());
                large.add(
                        feature.id(),
                        Long.toString(count),
                        Tally.seconds(many.floor),
                        many.ratio(many.command, seconds(few.command)),
                        many.ratio(many.api, 0),
                        many.ratio(many.server, 0),
                        many.ratio(many.job, seconds(few.job)),
                        Tally.cpuSeconds(many.command),
                        Tally.peakMegabytes(many.command));
            }
        }
        return new Bench.Result(small.markdown() + large.markdown(), trials.hasFailure());
    }

    /** Runs the command in one small heap on some rows, and on ten times as many. */
    Bench.Result growth(List<Feature> features, int rows) throws IOException, SQLException, InterruptedException {
        Tally table = new Tally(
                "Ten times the rows, in a heap of 256 MB",
                "feature",
                "rows",
                "seconds",
                "ten times as many",
                "ratio",
                "peak MB",
                "ten times as many");
        warmUp(features.get(0));
        for (Feature feature : features) {
            long count = Math.max(1, rows / feature.divisor());
            Case few = make(feature, count);
            Outcome before = trials.best(few.check(), command("JAVA_OPTS=-Xmx256m ", few));
            Case many = make(feature, GROWTH * count);
            Outcome after = trials.best(many.check(), command("JAVA_OPTS=-Xmx256m ", many));
            table.add(
                    feature.id(),
                    Long.toString(count),
                    Tally.seconds(before),
                    Tally.seconds(after),
                    Tally.ratio(after, 0, before),
                    Tally.peakMegabytes(before),
                    Tally.peakMegabytes(after));
        }
        return new Bench.Result(table.markdown(), trials.hasFailure());
    }

    private void warmUp(Feature feature) throws IOException, SQLException, InterruptedException {
        Case first = make(feature, FEW_ROWS);
        trials.best(first.check(), command("", first), 1);
        Thread.sleep(bench.pause().toMillis());
    }

    private Case make(Feature feature, long rows) throws IOException, SQLException, InterruptedException {
        return feature.maker().make(new FeatureFixtures(bench, fixtures, rows));
    }

    private Times time(Case each, io.stagecoach.runtime.Stagecoach embedded, RunningServer server, int repeats)
            throws IOException, InterruptedException {
        Files.writeString(bench.directory().resolve("job.json"), each.job());
        return new Times(
                trials.best(each.check(), trials.shell(each.floor()), repeats),
                trials.best(each.check(), command("", each), repeats),
                trials.best(each.check(), () -> embedded(embedded, each), repeats),
                trials.best(each.check(), () -> served(server, each), repeats),
                each.job().isEmpty()
                        ? new Outcome.Skipped("DataX lacks it")
                        : trials.best(each.check(), trials.shell("\"$STAGECOACH\" run job.json"), repeats));
    }

    private Attempt command(String variables, Case each) {
        return () -> trials.shell(
                        variables + "\"$STAGECOACH\" run " + write(each).getFileName())
                .run();
    }

    private Outcome embedded(io.stagecoach.runtime.Stagecoach stagecoach, Case each) throws IOException {
        Path file = write(each);
        long start = System.nanoTime();
        var report = stagecoach.run(Pipeline.read(file, Map.of()));
        return report.status() == io.stagecoach.runtime.engine.Report.Status.SUCCEEDED
                ? since(start)
                : new Failed(report.message());
    }

    private Outcome served(RunningServer server, Case each) throws IOException, InterruptedException {
        String name = newName();
        server.save(name, each.pipeline());
        long start = System.nanoTime();
        server.awaitEnd(server.start(name), "succeeded", POLL_MILLIS);
        return since(start);
    }

    private Path write(Case each) throws IOException {
        return Files.writeString(bench.directory().resolve(newName() + ".yaml"), each.pipeline());
    }

    /** A name of its own keeps a run from resuming the one before. */
    private String newName() {
        return "run" + ++runs;
    }

    private static Outcome since(long start) {
        return new Measured((System.nanoTime() - start) / 1e9, 0, 0);
    }

    private static double seconds(Outcome outcome) {
        return outcome instanceof Measured measured ? measured.seconds() : 0;
    }

    private record Times(Outcome floor, Outcome command, Outcome api, Outcome server, Outcome job) {
        String ratio(Outcome outcome, double startUp) {
            return outcome instanceof Failed ? Report.summary(outcome) : Tally.ratio(outcome, startUp, floor);
        }
    }
}
