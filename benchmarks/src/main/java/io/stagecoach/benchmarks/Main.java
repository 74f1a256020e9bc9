package io.stagecoach.benchmarks;

import static picocli.CommandLine.ScopeType.INHERIT;

import io.stagecoach.benchmarks.Bench.Result;
import io.stagecoach.benchmarks.Choices.Invalid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code benchmarks/run}. */
@CommandLine.Command(
        name = "benchmarks/run",
        description = "Times Stagecoach, verifies the rows, and prints Markdown. Needs GNU time and psql.",
        sortOptions = false,
        usageHelpWidth = 110,
        footerHeading = "%nEnvironment:%n",
        footer = {
            "  STAGECOACH_HOME                        default: assembly/target/stagecoach",
            "  HOP_HOME, DATAX_HOME, SEATUNNEL_HOME   a peer without one is skipped; psql and pgloader come from PATH",
            "  STAGECOACH_TEST_POSTGRES_URL,          JDBC URLs of servers on which to create a scratch database;",
            "  STAGECOACH_TEST_MYSQL_URL              default: private servers with default durability",
            "  STAGECOACH_TEST_GREENPLUM_URL          the target of --greenplum and gpfdist",
            "  GPFDIST                                Greenplum's own gpfdist program, to compare with",
            "%nExit status: 0 every result is verified, 1 a run failed or loaded wrong rows, 2 invalid options."
        })
public final class Main {
    private static final int USUAL_ROWS = 2_000_000;
    private static final String FEATURES = "The features to time; by default all.";

    @Option(names = "--rows", scope = INHERIT, description = "Rows in the table; by default two million.")
    private @Nullable Integer rows;

    @Option(names = "--repeats", scope = INHERIT, description = "Runs, of which the fastest counts; by default 3.")
    private int repeats = 3;

    @Option(names = "--pause", scope = INHERIT, description = "Seconds to wait after the warm-up runs; by default 10.")
    private int pause = 10;

    @Option(names = "--timeout", scope = INHERIT, description = "Seconds after which a run fails; by default 900.")
    private int timeout = 900;

    @Option(names = "--keep", scope = INHERIT, description = "Keeps the job files, the logs and the data files.")
    private boolean keep;

    @Option(
            names = {"-h", "--help"},
            scope = INHERIT,
            usageHelp = true,
            description = "Shows this help.")
    @SuppressWarnings("UnusedVariable") // picocli reads it.
    private boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((thrown, command, parsed) -> {
                    if (!(thrown instanceof Invalid)) {
                        throw thrown;
                    }
                    command.getErr().println(thrown.getMessage());
                    return CommandLine.ExitCode.USAGE;
                })
                .execute(arguments));
    }

    @CommandLine.Command(name = "loads", description = "Stagecoach beside its peers and the floor.")
    int loads(
            @Parameters(
                            paramLabel = "WORKLOAD",
                            arity = "0..*",
                            split = ",",
                            defaultValue = "table-copy,mysql,csv,ten-rows",
                            description = {
                                "By default table-copy, mysql, csv and ten-rows.",
                                "Also upsert, changes, datax-job and datax-job-chain.",
                                "many-rows and wide-rows run Stagecoach in a 256 MB heap.",
                                "row-api and row-api-start time third-party sources, isolation and the guard.",
                                "steps stands for lookup, join, diff, group, sort and javascript.",
                                "kafka loads half as many JSON messages from a private broker, and times a followed run.",
                                "refused stands for refused-check, refused-key, refused-check-mysql and refused-key-mysql."
                            })
                    List<String> workloads,
            @Option(names = "--tools", split = ",", paramLabel = "NAME", description = "The tools; by default all.")
                    @Nullable
                    List<String> tools,
            @Option(names = "--greenplum", description = "Loads into Greenplum, with psql, jdbc-batch and Stagecoach.")
                    boolean greenplum)
            throws IOException, SQLException, InterruptedException {
        return run(greenplum, bench -> new Loads(bench).run(workloads, orNone(tools), rows(USUAL_ROWS)));
    }

    @CommandLine.Command(
            name = "doors",
            description = "Each stage, format and operation by the command, the Java API, the server and a DataX job.")
    int doors(@Parameters(paramLabel = "FEATURE", arity = "0..*", description = FEATURES) @Nullable List<String> names)
            throws IOException, SQLException, InterruptedException {
        List<Feature> features = features(names);
        return run(false, bench -> new Doors(bench).run(features, rows(USUAL_ROWS)));
    }

    @CommandLine.Command(
            name = "growth",
            description = "The same features on 500,000 rows and on ten times as many, in one heap.")
    int growth(@Parameters(paramLabel = "FEATURE", arity = "0..*", description = FEATURES) @Nullable List<String> names)
            throws IOException, SQLException, InterruptedException {
        List<Feature> features = features(names);
        return run(false, bench -> new Doors(bench).growth(features, rows(500_000)));
    }

    @CommandLine.Command(name = "shapes", description = "Unusual data and a distant server, beside psql and pg_dump.")
    int shapes() throws IOException, SQLException, InterruptedException {
        return run(false, bench -> new Shapes(bench).run(rows(USUAL_ROWS)));
    }

    @CommandLine.Command(name = "flink", description = "The steady rate of each engine.")
    int flink(
            @Parameters(
                            paramLabel = "WORKLOAD",
                            arity = "0..*",
                            defaultValue = "table-copy",
                            description = "As for loads.")
                    List<String> workloads)
            throws IOException, SQLException, InterruptedException {
        return run(false, bench -> new Loads(bench).onFlink(workloads, rows(USUAL_ROWS)));
    }

    @CommandLine.Command(name = "gpfdist", description = "The ways to and from a Greenplum cluster on this machine.")
    int gpfdist() throws IOException, SQLException, InterruptedException {
        return run(true, bench -> {
            SegmentWays ways = new SegmentWays(
                    bench.launcher(),
                    bench.installations().variable(SegmentBenchmark.PROGRAM),
                    bench.databases().target(),
                    bench.directory());
            SegmentBenchmark benchmark = new SegmentBenchmark(bench.databases(), bench.meter(), ways, System.err);
            return new Result(benchmark.run(rows(USUAL_ROWS), repeats, bench.pause()), false);
        });
    }

    @CommandLine.Command(name = "hbase", description = "A million rows of CSV into HBase, beside a BufferedMutator.")
    int hbase() throws IOException, SQLException, InterruptedException {
        return run(false, bench -> {
            Report report = new HBaseLoad(bench.meter(), bench.home(), bench.directory(), System.err)
                    .run(rows(1_000_000), repeats, bench.pause());
            return new Result(report.markdown(), report.hasFailure());
        });
    }

    @CommandLine.Command(
            name = "server",
            description = "`stagecoach serve` under load, in a heap of 1 GB. The watched run has 20 million rows.")
    int server(
            @Parameters(
                            paramLabel = "PART",
                            arity = "0..*",
                            split = ",",
                            defaultValue = "crowd,churn,watch",
                            description = "Any of crowd, churn and watch.")
                    List<ServerLoad.Part> parts)
            throws IOException, SQLException, InterruptedException {
        return run(false, bench -> {
            List<String> tables = new ArrayList<>();
            for (ServerLoad.Part part : parts) {
                Path folder = Files.createTempDirectory(bench.directory(), "server");
                try (RunningServer server = new RunningServer(bench.home(), folder, "-Xmx1g")) {
                    tables.add(new ServerLoad(server, bench.databases().postgresql())
                            .run(part, rows(20_000_000), repeats));
                }
            }
            return new Result(String.join("", tables), false);
        });
    }

    private int run(boolean greenplum, Part part) throws IOException, SQLException, InterruptedException {
        if (rows(1) < 1 || repeats < 1 || timeout < 1 || pause < 0) {
            throw new Invalid("--rows, --repeats and --timeout must be at least 1, and --pause at least 0.");
        }
        Installations installations = new Installations(System.getenv());
        Path time = installations
                .onPath("gtime")
                .or(() -> installations.onPath("time"))
                .orElseThrow(
                        () -> new Invalid("GNU time is not on PATH. Install the package \"time\" or \"gnu-time\"."));
        Path home = installations
                .home("STAGECOACH_HOME", Stagecoach.LAUNCHER)
                .orElseThrow(() -> new Invalid("STAGECOACH_HOME has no " + Stagecoach.LAUNCHER + "."));
        if (greenplum && installations.variable(Databases.GREENPLUM_URL).isEmpty()) {
            throw new Invalid("This needs Greenplum's JDBC URL in " + Databases.GREENPLUM_URL + ".");
        }
        try (Databases databases = new Databases(installations, greenplum)) {
            Meter meter = new Meter(time, Duration.ofSeconds(timeout));
            Result result = part.run(new Bench(
                    installations, databases, meter, home, scratchDirectory(), repeats, Duration.ofSeconds(pause)));
            System.out.printf(
                    Locale.ROOT,
                    "Best of %d on %d cores; JDK %s; %s.%n%s",
                    repeats,
                    Runtime.getRuntime().availableProcessors(),
                    System.getProperty("java.version"),
                    String.join("; ", databases.versions()),
                    result.markdown());
            return result.failed() ? 1 : 0;
        }
    }

    private int rows(int usual) {
        return rows == null ? usual : rows;
    }

    private static List<Feature> features(@Nullable List<String> names) {
        return Choices.of("feature", orNone(names), Features.all(), Feature::id);
    }

    private static List<String> orNone(@Nullable List<String> names) {
        return names == null ? List.of() : names;
    }

    private Path scratchDirectory() throws IOException {
        Path directory = Files.createTempDirectory("stagecoach-benchmark-");
        if (keep) {
            System.err.println("Job files and logs are in " + directory);
        } else {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(directory.toFile())));
        }
        return directory;
    }

    private interface Part {
        Result run(Bench bench) throws IOException, SQLException, InterruptedException;
    }
}
