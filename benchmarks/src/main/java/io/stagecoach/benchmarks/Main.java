package io.stagecoach.benchmarks;

import io.stagecoach.testservers.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of {@code benchmarks/run}. */
@CommandLine.Command(
        name = "benchmarks/run",
        description = "Times each tool on each workload, verifies the rows, and prints Markdown. Needs GNU time.",
        sortOptions = false,
        showDefaultValues = true,
        usageHelpWidth = 110,
        footerHeading = "%nEnvironment:%n",
        footer = {
            "  STAGECOACH_HOME                        default: assembly/target/stagecoach",
            "  HOP_HOME, DATAX_HOME, SEATUNNEL_HOME   a peer without one is skipped; psql and pgloader come from PATH",
            "  STAGECOACH_TEST_POSTGRES_URL,          JDBC URLs of servers on which to create a scratch database;",
            "  STAGECOACH_TEST_MYSQL_URL              default: private servers with default durability",
            "  STAGECOACH_TEST_GREENPLUM_URL          the target of --greenplum",
            "  GPFDIST                                Greenplum's own gpfdist program, to compare with",
            "%nExit status: 0 every result is verified, 1 a run failed or loaded wrong rows, 2 invalid options."
        })
public final class Main implements Callable<Integer> {
    @Option(names = "--rows", defaultValue = "2000000", description = "Rows in the table.")
    private int rows;

    @Option(
            names = "--repeats",
            defaultValue = "5",
            description =
                    "Runs of each tool, of which the fastest counts. A peer that takes 1.5 times as long as another is not repeated.")
    private int repeats;

    @Option(
            names = "--workloads",
            split = ",",
            paramLabel = "NAME",
            description = {
                "Also upsert, changes, and many-rows and wide-rows, which run Stagecoach in a 256 MB heap.",
                "row-api and row-api-start compare third-party sources, isolation and the guard with the bundled source.",
                "lookup, join, diff, group, sort and javascript compare those stages with Hop's; steps stands for all six.",
                "shapes, on its own, times Stagecoach on unusual data and at a distance, beside psql and pg_dump.",
                "gpfdist, on its own and with --greenplum, times the ways to a cluster on this machine, and its servers.",
                "kafka loads half as many JSON messages from a private broker, and times a followed run.",
                "flink compares the engines' steady rates on the workloads that are named with it, or else on table-copy.",
                "refused stands for refused-check, refused-key, refused-check-mysql and refused-key-mysql."
            })
    private List<String> workloads = List.of("table-copy", "mysql", "csv", "ten-rows");

    @Option(names = "--tools", split = ",", paramLabel = "NAME", description = "The tools to run.")
    private List<String> tools = List.of(
            "psql",
            "psql-file",
            "none-refused",
            "stagecoach",
            "jdbc-batch",
            "plain-consumer",
            "hop",
            "datax",
            "seatunnel",
            "seatunnel-2",
            "pgloader",
            "bundled",
            "guard-off",
            "row-jdbc",
            "row-jdbc-isolated",
            "row-generated",
            "row-generated-isolated");

    @Option(names = "--greenplum", description = "Loads into Greenplum, with psql, jdbc-batch and Stagecoach only.")
    private boolean greenplum;

    @Option(names = "--pause", defaultValue = "10", description = "Seconds to wait after the warm-up runs.")
    private int pause;

    @Option(names = "--timeout", defaultValue = "900", description = "Seconds after which a run fails.")
    private int timeout;

    @Option(names = "--keep", description = "Keeps the job files, the logs and the CSV file.")
    private boolean keep;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    @SuppressWarnings("UnusedVariable") // picocli reads it.
    private boolean help;

    @Spec
    private CommandSpec specification = CommandSpec.create();

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if (rows < 1 || repeats < 1 || timeout < 1 || pause < 0) {
            throw invalid("--rows, --repeats and --timeout must be at least 1, and --pause at least 0.");
        }
        Installations installations = new Installations(System.getenv());
        boolean shapes = workloads.equals(List.of(Shapes.ID));
        boolean segments = greenplum && workloads.equals(List.of(SegmentBenchmark.ID));
        List<Workload> chosenWorkloads = shapes || segments ? List.of() : chooseWorkloads();
        List<Tool> chosenTools = choose("tool", tools, allTools(installations), Tool::id).stream()
                .filter(tool -> chosenWorkloads.stream().anyMatch(workload -> tool.takesPartIn(workload, greenplum)))
                .toList();
        Path time = installations
                .onPath("gtime")
                .or(() -> installations.onPath("time"))
                .orElseThrow(() -> invalid("GNU time is not on PATH. Install the package \"time\" or \"gnu-time\"."));
        if (greenplum && installations.variable(Databases.GREENPLUM_URL).isEmpty()) {
            throw invalid("--greenplum needs a JDBC URL in " + Databases.GREENPLUM_URL + ".");
        }

        try (Databases databases = new Databases(installations, greenplum)) {
            Meter meter = new Meter(time, Duration.ofSeconds(timeout));
            if (shapes) {
                return runShapes(installations, databases, meter);
            }
            if (segments) {
                SegmentWays ways = new SegmentWays(
                        launcher(installations),
                        installations.variable(SegmentBenchmark.PROGRAM),
                        databases.target(),
                        scratchDirectory());
                String markdown = new SegmentBenchmark(databases, meter, ways, System.err)
                        .run(rows, repeats, Duration.ofSeconds(pause));
                System.out.print(conditions(databases) + markdown);
                return 0;
            }
            Benchmark benchmark = new Benchmark(databases, meter, scratchDirectory(), System.err);
            if (workloads.contains(FlinkRates.ID)) {
                benchmark.warmUp(List.of(new Stagecoach(installations, Tool.Input.ALL)), Duration.ofSeconds(pause));
                String markdown =
                        FlinkRates.run(benchmark, installations, scratchDirectory(), chosenWorkloads, rows, repeats);
                System.out.print(conditions(databases) + markdown);
                return 0;
            }
            benchmark.warmUp(chosenTools, Duration.ofSeconds(pause));
            Report report = new Report();
            for (Workload workload : chosenWorkloads) {
                report.add(workload.title(rows), benchmark.run(workload, rows, chosenTools, repeats));
            }
            System.out.print(conditions(databases) + report.markdown());
            if (chosenWorkloads.contains(Workload.KAFKA) && tools.contains("stagecoach")) {
                System.out.print(benchmark.latency(new Stagecoach(installations, Tool.Input.ALL)));
            }
            return report.hasFailure() ? 1 : 0;
        }
    }

    private int runShapes(Installations installations, Databases databases, Meter meter)
            throws IOException, SQLException, InterruptedException {
        Shapes shapes = new Shapes(meter, launcher(installations), scratchDirectory(), repeats, System.err);
        try (Database target = databases.newPostgresql()) {
            String markdown = shapes.run(databases.postgresql(), target, rows, Duration.ofSeconds(pause));
            System.out.print(conditions(databases) + markdown);
        }
        return shapes.hasFailure() ? 1 : 0;
    }

    private Path launcher(Installations installations) {
        return installations
                .home("STAGECOACH_HOME", Stagecoach.LAUNCHER)
                .orElseThrow(() -> invalid("STAGECOACH_HOME has no " + Stagecoach.LAUNCHER + "."))
                .resolve(Stagecoach.LAUNCHER);
    }

    private List<Workload> chooseWorkloads() {
        List<String> names = new ArrayList<>(workloads);
        if (names.remove(FlinkRates.ID) && names.isEmpty()) {
            names.add("table-copy");
        }
        if (names.removeIf("refused"::equals)) {
            Stream.of(Workload.values())
                    .filter(workload ->
                            workload.goal() == Workload.Goal.REFUSALS && !(greenplum && workload.intoMysql()))
                    .forEach(workload -> names.add(workload.id()));
        }
        if (names.removeIf("steps"::equals)) {
            Stream.of(Step.values()).forEach(step -> names.add(step.id()));
        }
        return choose("workload", names, List.of(Workload.values()), Workload::id);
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

    private static List<Tool> allTools(Installations installations) {
        List<Tool> all = new ArrayList<>(List.of(
                new Psql(installations, Tool.Input.ALL),
                new Psql(installations, Tool.Input.BINARY_FILE),
                new Stagecoach(installations, Tool.Input.CLEAN),
                new Stagecoach(installations, Tool.Input.ALL),
                new JdbcBatch(),
                new PlainConsumer(),
                new Hop(installations),
                new DataX(installations),
                new SeaTunnel(installations, 1),
                new SeaTunnel(installations, 2),
                new Pgloader(installations)));
        all.addAll(Variant.all(new ExtendedInstallation(installations)));
        return all;
    }

    private <T> List<T> choose(String kind, List<String> names, List<T> known, Function<T, String> id) {
        List<String> ids = known.stream().map(id).toList();
        for (String name : names) {
            if (!ids.contains(name)) {
                throw invalid("There is no " + kind + " \"" + name + "\". Choose from " + String.join(", ", ids) + ".");
            }
        }
        return known.stream().filter(each -> names.contains(id.apply(each))).toList();
    }

    private String conditions(Databases databases) {
        return String.format(
                Locale.ROOT,
                "Best of %d on %d cores; JDK %s; %s.%n",
                repeats,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("java.version"),
                String.join("; ", databases.versions()));
    }

    private ParameterException invalid(String message) {
        return new ParameterException(specification.commandLine(), message);
    }
}
