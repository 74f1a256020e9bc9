package io.stagecoach.assembly;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.document.Json;
import io.stagecoach.testservers.Database;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;

/** One load of the fault test: its input, tables and pipeline, and the check of what it leaves. */
final class FaultLoad {
    /** A stage that draws a load out, so that it has many commits, and leaves the cores to others. */
    static final String PACE = """
            @Stage(name = "pace")
            public final class Pace implements Processor {
                @Override
                public void process(Batch batch, BatchMaker out) throws InterruptedException {
                    Thread.sleep(batch.size() / 4);
                    out.add(batch);
                }

                @Override
                public Schema describe(Inputs inputs, String output) {
                    return inputs.main().schema();
                }
            }
            """;

    final String name;
    final Scenario scenario;
    final boolean errorsGoToATable;

    private final Installation installed;
    private final Database database;
    private final Random random;
    private final FaultRows rows;
    private List<FaultRows.Line> input = List.of();

    FaultLoad(String name, Scenario scenario, Installation installed, Database database, Random random) {
        this.name = name;
        this.scenario = scenario;
        this.installed = installed;
        this.database = database;
        this.random = random;
        this.rows = new FaultRows(random);
        this.errorsGoToATable = switch (scenario) {
            case COMMITS_WITH_ERRORS_TO_A_TABLE -> true;
            case COMMITS_WITH_ERRORS_TO_A_FILE, ROLE_WITH_ONLY_ITS_TABLE -> false;
            case ALL_OR_NOTHING, INCREMENTAL, CHANGES -> random.nextBoolean();
        };
        database.execute(
                "create table " + name + " (id int, amount int check (amount >= 0), mark varchar(20))",
                "create table " + name
                        + "_errors (id int, amount varchar(20), mark varchar(20), error_code varchar(40))",
                "create table " + name + "_source (id int primary key, amount varchar(20), mark varchar(20))");
    }

    /** Writes the pipeline, whose connection has the given options, and returns its file's name. */
    String pipeline(String connection, String targetOptions) throws IOException {
        String csv = "{id: in, type: file-source, path: '%s-part*.csv'}".formatted(name);
        installed.write(name + ".yaml", """
                connections: {db: {%s}}
                batchSize: 20
                parallelism: 2
                %s
                stages:
                  - %s
                  - {type: pace}
                  %s
                  - {id: table, type: jdbc-target, connection: db, table: %s%s}
                  - {id: rejects, input: table.errors, %s}
                """.formatted(
                        connection,
                        scenario == Scenario.ALL_OR_NOTHING ? "" : "commitEvery: 40ms",
                        scenario == Scenario.INCREMENTAL
                                ? "{id: in, type: jdbc-source, connection: db, table: %s_source, incremental: id}"
                                        .formatted(name)
                                : csv,
                        scenario == Scenario.CHANGES ? "- {type: set-operation, field: op}" : "",
                        name,
                        (scenario == Scenario.CHANGES ? ", keys: id" : "") + targetOptions,
                        errorsGoToATable
                                ? "type: jdbc-target, connection: db, table: " + name + "_errors"
                                : "type: file-target, path: " + name + "-errors.csv"));
        return name + ".yaml";
    }

    /** Makes the rows for one run. */
    void addInput() throws IOException {
        // Some runs are short enough to end among the faults, so that the last commit is struck too.
        int count = 300 + random.nextInt(scenario == Scenario.ALL_OR_NOTHING ? 500 : 1500);
        input = rows.next(count, scenario == Scenario.CHANGES);
        if (scenario == Scenario.INCREMENTAL) {
            database.execute(input.stream()
                    .map(line -> "(%d, '%s', '%s')".formatted(line.id(), line.amount(), line.mark()))
                    .collect(joining(", ", "insert into " + name + "_source values ", "")));
        } else if (scenario == Scenario.CHANGES) {
            writePart(0, "op,id,amount,mark", input, line -> line.operation() + "," + line.fields());
        } else {
            int half = input.size() / 2;
            writePart(0, "id,amount,mark", input.subList(0, half), FaultRows.Line::fields);
            writePart(1, "id,amount,mark", input.subList(half, input.size()), FaultRows.Line::fields);
        }
    }

    private void writePart(int part, String header, List<FaultRows.Line> lines, Function<FaultRows.Line, String> text)
            throws IOException {
        installed.write(
                name + "-part" + part + ".csv", lines.stream().map(text).collect(joining("\n", header + "\n", "\n")));
    }

    /** Looks into a stage's table, as an operator does when the run asks whether a commit landed. */
    boolean commitLanded(String stage, String lastGoodRow) {
        String rowsOfTheCommit =
                stage.equals("table") ? name + " where mark = '" + lastGoodRow + "'" : name + "_errors";
        return !database.value("select count(*) from " + rowsOfTheCommit).equals("0");
    }

    /** What must hold at any moment. */
    void checkMeanwhile() {
        if (scenario == Scenario.ALL_OR_NOTHING) {
            assertThat(Integer.valueOf(database.value("select count(*) from " + name)))
                    .as("the rows of a run that commits once")
                    .isIn(0, rows.table().size());
        }
    }

    void checkRows() throws IOException {
        assertThat(differences(rows.table(), select("id, amount, mark from " + name)))
                .as("rows that the table lacks (-) or has too many of (+)")
                .isEmpty();
        assertThat(differences(rows.errors(), errorRows()))
                .as("error rows that were lost (-) or repeated (+)")
                .isEmpty();
    }

    /** The counts are those of the whole run, however many processes it took. */
    void checkCounts(Json report) {
        long read = input.size();
        long errors =
                input.stream().filter(line -> line.mark().startsWith("poor")).count();
        Json stages = report.object("stages");
        assertThat(stages.object("in").number("read")).isEqualTo(read);
        assertThat(counts(stages.object("table"))).containsExactly(read, read - errors, errors);
        assertThat(counts(stages.object("rejects"))).containsExactly(errors, errors, 0L);
    }

    private static List<Long> counts(Json stage) {
        return List.of(stage.number("read"), stage.number("written"), stage.number("errors"));
    }

    private List<String> errorRows() throws IOException {
        if (errorsGoToATable) {
            return select("id, amount, mark, error_code from " + name + "_errors");
        }
        return installed
                .read(name + "-errors.csv")
                .lines()
                .skip(1)
                .map(line -> line.replaceFirst(",table,([\\w-]+),.*", ",$1"))
                .toList();
    }

    private List<String> select(String query) {
        return database.rows("select " + query).stream()
                .map(row -> String.join(",", row))
                .toList();
    }

    private static Map<String, Integer> differences(List<String> expected, List<String> found) {
        Map<String, Integer> surplus = new TreeMap<>();
        expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
        found.forEach(row -> surplus.merge(row, 1, Integer::sum));
        surplus.values().removeIf(count -> count == 0);
        return surplus;
    }
}
