package io.stagecoach.benchmarks;

import io.stagecoach.benchmarks.Outcome.Failed;
import io.stagecoach.benchmarks.Outcome.Measured;
import io.stagecoach.testservers.Database;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The workload {@code shapes}: data and distances that are unlike the usual table's, each timed beside its floor. */
final class Shapes {
    static final String ID = "shapes";

    private static final Duration ROUND_TRIP = Duration.ofMillis(20);
    private static final int ROWS_FOR_A_FILE = 200;
    private static final int ROWS_FOR_A_TABLE = 4000;
    private static final int DISTANT_TABLES = 20;

    private final Meter meter;
    private final Path directory;
    private final Map<String, String> environment;
    private final int repeats;
    private final PrintStream progress;
    private final StringBuilder table = new StringBuilder("""

            ### Shapes

            | shape | floor, seconds | Stagecoach | less start-up, in times the floor's | CPU seconds | peak MB |
            |---|--:|--:|--:|--:|--:|
            """);

    /** By command, since several shapes have the same floor. */
    private final Map<String, Outcome> floors = new HashMap<>();

    private double startUp;
    private boolean failed;

    Shapes(Meter meter, Path launcher, Path directory, int repeats, PrintStream progress) {
        this.meter = meter;
        this.directory = directory;
        this.repeats = repeats;
        this.progress = progress;
        this.environment = Map.of(
                "STAGECOACH",
                launcher.toString(),
                "STAGECOACH_STATE",
                directory.resolve("state").toString());
    }

    /** Returns the results as Markdown. */
    String run(Database from, Database to, int scale, Duration pause)
            throws IOException, SQLException, InterruptedException {
        ShapeFixtures fixtures = new ShapeFixtures(from, to, directory, scale);
        Shape tenRows = fixtures.tenRows("ten rows, which is the start-up", fixtures.near());
        once(tenRows, tenRows.stagecoach());
        Thread.sleep(pause.toMillis());
        if (best(tenRows, tenRows.stagecoach()) instanceof Measured measured) {
            startUp = measured.seconds();
        }
        time(List.of(tenRows));

        int tables = Math.max(1, scale / ROWS_FOR_A_TABLE);
        time(List.of(fixtures.tables(tables + " new tables", tables, fixtures.near())));
        try (DelayProxy proxy = new DelayProxy(from.host(), from.port(), ROUND_TRIP)) {
            String far = ROUND_TRIP.toMillis() + " ms away: ";
            int few = Math.min(tables, DISTANT_TABLES);
            time(List.of(
                    fixtures.tenRows(far + "ten rows", proxy.address()),
                    fixtures.copy(far + ShapedTable.CHINESE.title(), ShapedTable.CHINESE, proxy.address()),
                    fixtures.tables(far + few + " new tables", few, proxy.address())));
        }
        for (ShapedTable shaped : ShapedTable.values()) {
            time(fixtures.everyWay(shaped));
        }
        int files = Math.max(1, scale / ROWS_FOR_A_FILE);
        time(fixtures.files(files));
        time(fixtures.files(10 * files));
        return table.toString();
    }

    boolean hasFailure() {
        return failed;
    }

    private void time(List<Shape> shapes) throws IOException, InterruptedException {
        for (Shape shape : shapes) {
            Outcome floor = floors.containsKey(shape.floor()) ? floors.get(shape.floor()) : best(shape, shape.floor());
            floors.put(shape.floor(), floor);
            String line = line(shape.title(), floor, best(shape, shape.stagecoach()));
            progress.print(line);
            table.append(line);
        }
    }

    private String line(String title, Outcome floor, Outcome own) {
        if (floor instanceof Measured least && own instanceof Measured measured) {
            return String.format(
                    Locale.ROOT,
                    "| %s | %.2f | %.2f | %.1f | %.2f | %d |%n",
                    title,
                    least.seconds(),
                    measured.seconds(),
                    Math.max(0, measured.seconds() - startUp) / least.seconds(),
                    measured.cpuSeconds(),
                    Math.round(measured.peakKilobytes() / 1024.0));
        }
        failed = true;
        return "| " + title + " | " + Report.summary(floor) + " | " + Report.summary(own) + " | | | |\n";
    }

    private Outcome best(Shape shape, String command) throws IOException, InterruptedException {
        Outcome outcome = once(shape, command);
        for (int repeat = 1; repeat < repeats && outcome instanceof Measured; repeat++) {
            outcome = outcome.then(once(shape, command));
        }
        return outcome;
    }

    private Outcome once(Shape shape, String command) throws IOException, InterruptedException {
        shape.reset().run();
        Outcome outcome = shell(command);
        if (outcome instanceof Failed) {
            return outcome;
        }
        if (!shape.afterwards().isEmpty() && shell(shape.afterwards()) instanceof Failed unread) {
            return unread;
        }
        String result = shape.result().get();
        return result.equals(shape.expected())
                ? outcome
                : new Failed("loaded " + result + " instead of " + shape.expected());
    }

    private Outcome shell(String command) throws IOException, InterruptedException {
        Path log = directory.resolve(ID + ".log");
        Outcome outcome = meter.measure(Command.of("sh", "-c", command).with(environment), directory, log);
        if (outcome instanceof Failed) {
            Files.copy(log, progress);
        }
        return outcome;
    }
}
