package io.stagecoach.benchmarks;

import io.stagecoach.benchmarks.Outcome.Measured;
import io.stagecoach.testservers.Database;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Data and distances that are unlike the usual table's, each timed beside its floor. */
final class Shapes {
    private static final Duration ROUND_TRIP = Duration.ofMillis(20);
    private static final int ROWS_FOR_A_FILE = 200;
    private static final int ROWS_FOR_A_TABLE = 4000;
    private static final int DISTANT_TABLES = 20;

    private final Bench bench;
    private final Trials trials;
    private final Tally table = new Tally(
            "Shapes",
            "shape",
            "floor, seconds",
            "Stagecoach",
            "less start-up, in times the floor's",
            "CPU seconds",
            "peak MB");

    /** By command, since several shapes have the same floor. */
    private final Map<String, Outcome> floors = new HashMap<>();

    private double startUp;

    Shapes(Bench bench) {
        this.bench = bench;
        this.trials = new Trials(bench);
    }

    Bench.Result run(int scale) throws IOException, SQLException, InterruptedException {
        try (Database to = bench.databases().newPostgresql()) {
            time(bench.databases().postgresql(), to, scale);
        }
        return new Bench.Result(table.markdown(), trials.hasFailure());
    }

    private void time(Database from, Database to, int scale) throws IOException, SQLException, InterruptedException {
        ShapeFixtures fixtures = new ShapeFixtures(new Endpoint(from), new Endpoint(to), bench.directory(), scale);
        Shape tenRows = fixtures.tenRows("ten rows, which is the start-up", fixtures.near());
        trials.best(tenRows.check(), trials.shell(tenRows.stagecoach()), 1);
        Thread.sleep(bench.pause().toMillis());
        if (trials.best(tenRows.check(), trials.shell(tenRows.stagecoach())) instanceof Measured measured) {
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
    }

    private void time(List<Shape> shapes) throws IOException, InterruptedException {
        for (Shape shape : shapes) {
            Outcome floor = floors.containsKey(shape.floor())
                    ? floors.get(shape.floor())
                    : trials.best(shape.check(), trials.shell(shape.floor()));
            floors.put(shape.floor(), floor);
            Outcome own = trials.best(shape.check(), trials.shell(shape.stagecoach()));
            table.add(
                    shape.title(),
                    Tally.seconds(floor),
                    Tally.seconds(own),
                    Tally.ratio(own, startUp, floor),
                    Tally.cpuSeconds(own),
                    Tally.peakMegabytes(own));
        }
    }
}
