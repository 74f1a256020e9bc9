package io.stagecoach.benchmarks;

import io.stagecoach.benchmarks.Outcome.Measured;
import io.stagecoach.testservers.Database;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.postgresql.PGConnection;

/** Times each of the {@link SegmentWays}, and says whose processor time it takes. */
final class SegmentBenchmark {

    /** Names Greenplum's own gpfdist. */
    static final String PROGRAM = "GPFDIST";

    private static final String OWN_PROCESS = "SELECT pg_backend_pid()";
    private static final String ON_SEGMENTS = "SELECT pid FROM pg_locks WHERE gp_segment_id >= 0"
            + " AND mppsessionid = current_setting('gp_session_id')::int";
    private static final int FEW_ROWS = 10;
    private static final String HEADER = """

            The steady rate, and the CPU seconds a million rows, leave out what the same command takes for ten rows.

            | way | seconds | steady rows a second | CPU: the tool | coordinator | segments | PostgreSQL | peak MB |
            |---|--:|--:|--:|--:|--:|--:|--:|
            """;

    private final Databases databases;
    private final Fixtures fixtures;
    private final Meter meter;
    private final SegmentWays ways;
    private final List<ServerClock> clocks;
    private final PrintStream progress;

    /** @param servers the processor seconds on each of the clocks */
    private record Timing(Measured tool, List<Double> servers) {
        Timing orFaster(Timing other) {
            return tool.seconds() <= other.tool.seconds() ? this : other;
        }
    }

    SegmentBenchmark(Databases databases, Meter meter, SegmentWays ways, PrintStream progress) throws SQLException {
        this.databases = databases;
        this.fixtures = new Fixtures(databases, ways.directory());
        this.meter = meter;
        this.ways = ways;
        this.clocks = List.of(
                ServerClock.of(databases.target(), OWN_PROCESS),
                ServerClock.of(databases.target(), ON_SEGMENTS),
                ServerClock.of(databases.postgresql(), OWN_PROCESS));
        this.progress = progress;
    }

    /** The results as Markdown. It fails at the first run that does, or that leaves wrong rows. */
    String run(long rows, int repeats, Duration pause) throws IOException, SQLException, InterruptedException {
        time(FEW_ROWS, 1);
        Thread.sleep(pause.toMillis());
        Map<String, Timing> few = time(FEW_ROWS, repeats);
        StringBuilder text =
                new StringBuilder(String.format(Locale.ROOT, "%n### Greenplum's segments (%,d rows)%n", rows) + HEADER);
        time(rows, repeats).forEach((way, all) -> text.append(line(way, rows, all, few.getOrDefault(way, all))));
        return text + (ways.gpfdist().isEmpty() ? "\nGreenplum's gpfdist was skipped: set " + PROGRAM + ".\n" : "");
    }

    private Map<String, Timing> time(long rows, int repeats) throws IOException, SQLException, InterruptedException {
        Job job = fixtures.prepare(Workload.CSV, rows, Tool.Input.ALL);
        Map<String, Command> loads = ways.loads(job, job.file(), asText(job.source()));
        Table back = new Table(databases.postgresql(), job.target().name());
        Map<String, Command> reads =
                isVersion6() ? Map.of() : ways.reads(job.target().name(), back);
        Map<String, Timing> best = new LinkedHashMap<>();
        for (int repeat = 0; repeat < repeats; repeat++) {
            for (Map.Entry<String, Command> load : loads.entrySet()) {
                best.merge(load.getKey(), time(load, job, job.target()), Timing::orFaster);
            }
            for (Map.Entry<String, Command> read : reads.entrySet()) {
                best.merge(read.getKey(), time(read, job, back), Timing::orFaster);
            }
        }
        return best;
    }

    private boolean isVersion6() {
        return String.valueOf(databases.target().value("SELECT version()")).contains("Database 6");
    }

    /** Greenplum 6 may misread a double that has fewer than 17 digits. */
    private Path asText(Table table) throws IOException, SQLException {
        String columns = Layout.ORDERS
                .names()
                .replace("ratio", isVersion6() ? "to_char(ratio, '9.9999999999999999EEEE')" : "ratio");
        Path file = ways.directory().resolve(table.name() + ".txt");
        try (Connection connection = table.database().connect();
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("COPY (SELECT " + columns + " FROM " + table.name() + ") TO STDOUT", out);
        }
        return file;
    }

    private Timing time(Map.Entry<String, Command> way, Job job, Table into) throws IOException, InterruptedException {
        Database target = into.database();
        target.execute("DROP TABLE IF EXISTS " + into.name());
        target.execute(job.setUp().toArray(String[]::new));
        Path log = ways.directory().resolve("run.log");
        double[] before = clocks.stream().mapToDouble(ServerClock::seconds).toArray();
        Outcome outcome = meter.measure(way.getValue(), ways.directory(), log);
        List<Double> spent = IntStream.range(0, before.length)
                .mapToObj(index -> clocks.get(index).seconds() - before[index])
                .toList();
        progress.println("  " + way.getKey() + ", " + job.rows() + " rows: " + Report.summary(outcome));
        if (!(outcome instanceof Measured measured)
                || !job.expected().checksum().equals(target.value(job.expected().query()))) {
            throw new IllegalStateException(way.getKey() + " did not load the right rows:\n" + Files.readString(log));
        }
        return new Timing(measured, spent);
    }

    private static String line(String way, long rows, Timing all, Timing few) {
        double millions = (rows - FEW_ROWS) / 1e6;
        return String.format(
                Locale.ROOT,
                "| %s | %.2f | %,.0f | %.2f | %.3f | %.2f | %.2f | %d |%n",
                way,
                all.tool.seconds(),
                (rows - FEW_ROWS) / (all.tool.seconds() - few.tool.seconds()),
                (all.tool.cpuSeconds() - few.tool.cpuSeconds()) / millions,
                Math.max(0, all.servers.get(0) - few.servers.get(0)) / millions,
                (all.servers.get(1) - few.servers.get(1)) / millions,
                (all.servers.get(2) - few.servers.get(2)) / millions,
                all.tool.peakKilobytes() / 1024);
    }
}
