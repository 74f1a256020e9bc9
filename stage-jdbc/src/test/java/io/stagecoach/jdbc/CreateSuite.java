package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Row;
import io.stagecoach.api.Type;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.lang.System.Logger.Level;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code create} and {@code newFields} do on every database. */
public abstract class CreateSuite extends Runs {
    protected TestDatabase db;

    protected abstract TestDatabase newDatabase() throws Exception;

    /** SQL whose names are in double quotes, as this database takes it. */
    protected String quoted(String sql) {
        return sql;
    }

    @BeforeAll
    void createDatabase() throws Exception {
        db = newDatabase();
    }

    @AfterAll
    void dropDatabase() {
        if (db != null) {
            db.drop().run();
        }
    }

    protected void execute(String... statements) {
        db.execute(Arrays.stream(statements).map(this::quoted).toArray(String[]::new));
    }

    protected List<String> rows(String query) {
        return db.rows(quoted(query));
    }

    protected Map<String, Object> creating(String table, Object... options) {
        return with(db.target(table, "create", true), options);
    }

    protected static Map<String, Object> batches(Batch... batches) {
        return GivenRows.of(number -> number < batches.length ? batches[number] : null);
    }

    private void assertMissing(String table) {
        assertThat(problem(given("id", 1), db.target(table))).contains("there is no table", "`create: true`");
    }

    /** What is logged while a runtime of its own does something. */
    protected List<String> logOf(Consumer<Stagecoach> work) {
        List<String> lines = new CopyOnWriteArrayList<>();
        try (Stagecoach logged = Stagecoach.builder()
                .trusted(getClass().getClassLoader())
                .state(folder.resolve("state"))
                .drivers(DRIVERS)
                .log(Level.WARNING, (level, stage, message) -> lines.add(message))
                .build()) {
            work.accept(logged);
        }
        return lines;
    }

    @Test
    void emptyInputMakesATableWithItsTypesNullabilityAndKey() {
        execute(
                "CREATE TABLE \"model\" (\"b\" int NOT NULL, \"a\" bigint NOT NULL, \"d\" decimal(9,3) NOT NULL, \"f\" double precision, PRIMARY KEY (\"a\", \"b\"))");
        succeed(db.source("table", "model"), creating("Made as model"));
        execute("INSERT INTO \"model\" VALUES (1, 2, 3, 4)", "INSERT INTO \"Made as model\" VALUES (1, 2, 3, 4)");
        assertThat(read(db.source("table", "Made as model")).get(0).batch().schema())
                .isEqualTo(read(db.source("table", "model")).get(0).batch().schema());
    }

    @Test
    void secondRunUsesTheTableAndBeforeFindsItInBoth() {
        execute("CREATE TABLE \"once\" (\"id\" int)", "INSERT INTO \"once\" VALUES (1)");
        for (int run = 0; run < 2; run++) {
            succeed(db.source("table", "once"), creating("again", "before", quoted("DELETE FROM \"again\"")));
        }
        succeed(db.source("table", "once"), creating("again", "before", quoted("DROP TABLE \"again\"")));
        assertThat(rows("SELECT * FROM \"again\"")).containsExactly("1");
    }

    @Test
    void keysAreTheNewTablesKeyAndKeepTextsApartThatDifferInCaseOrPadding() {
        Map<String, Object> target = creating("keyed", "keys", Map.of("k", "code"), "operation", "upsert");
        succeed(given("k,n", "a", 1, "A", 2, "a ", 3, "á", 4, "a", 5), target);
        assertThat(rows("SELECT \"code\", \"n\" FROM \"keyed\" ORDER BY \"n\""))
                .containsExactly("A|2", "a |3", "á|4", "a|5");
        assertThat(fail(given("code", "A"), db.target("keyed"))).contains("refused");
    }

    @Test
    void checkAndPreviewCreateNothingAndFindAKeyThatIsNoField() {
        execute("CREATE TABLE \"looked\" (\"id\" int)", "INSERT INTO \"looked\" VALUES (1)");
        Pipeline pipeline = pipeline(db.source("table", "looked"), creating("unmade"));
        assertThat(stagecoach.check(pipeline).problems()).isEmpty();
        stagecoach.newRun(pipeline).preview(5);
        assertMissing("unmade");
        assertThat(problem(db.source("table", "looked"), creating("unmade", "keys", "di")))
                .contains("[di] is not among");
    }

    @Test
    void failedRunLeavesNoTable() {
        fail(given("id", 1, 1), creating("undone", "keys", "id"));
        assertMissing("undone");
    }

    @Test
    void laterValuesOfAnotherTypeWidenTheGuess() {
        succeed(
                batches(
                        GivenRows.batch("id,n,code,late", 1, 1, 7, null),
                        GivenRows.batch("id,n,code,late", 2, new BigDecimal("0.125"), "007", 5)),
                creating("guessed"));
        List<Row> rows = read(db.source("query", quoted("SELECT * FROM \"guessed\" ORDER BY \"id\"")));
        assertThat(rows)
                .extracting(row ->
                        new BigDecimal(row.getString("n")).stripTrailingZeros().toString())
                .containsExactly("1", "0.125");
        assertThat(rows).extracting(row -> row.getString("code")).containsExactly("7", "007");
        assertThat(rows.get(1).getString("late")).isEqualTo("5");
    }

    @Test
    void valuesOfEveryKindSurviveInANewTable() {
        Batch sent = GivenRows.batch(
                "flag,whole,real,exact,day,clock,local,instant,text,bytes,id,nested",
                true,
                Long.MIN_VALUE,
                0.1,
                new BigDecimal("12345678901234567890.123456789012345678901234567891"),
                LocalDate.of(9999, 12, 31),
                LocalTime.of(23, 59, 59, 999_999_000),
                LocalDateTime.of(2023, 3, 12, 2, 0, 0, 1000),
                Instant.parse("2500-11-05T05:30:00.000001Z"),
                "😀 ".repeat(30_000),
                new byte[] {0, -1},
                new UUID(-1, 0),
                Map.of("a", List.of("x")));
        succeed(GivenRows.of(sent), creating("kinds"));
        Row back = read(db.source("table", "kinds")).get(0);
        Conversion conversion = new Conversion(Optional.empty());
        for (Field field : sent.schema().fields()) {
            Type type = field.type().equals(Type.ANY) ? Type.TEXT : field.type();
            assertThat(conversion.convert(back.get(field.name()), type))
                    .as(field.name())
                    .isEqualTo(conversion.convert(sent.row(0).get(field.name()), type));
        }
    }

    @Test
    void longNamesAreCutAndFoundAgain() {
        String name = "订单".repeat(12) + "x".repeat(50);
        for (int run = 0; run < 2; run++) {
            succeed(given(name, run), creating("t".repeat(70)));
        }
        List<Row> rows = read(db.source("tables", "ttt*"));
        assertThat(rows)
                .extracting(row -> row.toMap().toString())
                .allMatch(row -> row.startsWith("{订单订单"))
                .hasSize(2);
    }

    @Test
    void fieldThatAppearedUpstreamGetsANullableColumn() {
        execute(
                "CREATE TABLE \"grown\" (\"id\" int, \"extra\" varchar(5) NOT NULL)",
                "INSERT INTO \"grown\" VALUES (2, 'new')",
                "CREATE TABLE \"behind\" (\"id\" int)",
                "INSERT INTO \"behind\" VALUES (1)");
        Map<String, Object> target = db.target("behind", "newFields", "add");
        assertThat(stagecoach
                        .check(pipeline(db.source("table", "grown"), target))
                        .problems())
                .isEmpty();
        assertThat(rows("SELECT * FROM \"behind\"")).containsExactly("1");
        succeed(db.source("table", "grown"), target);
        assertThat(rows("SELECT * FROM \"behind\" ORDER BY 1")).containsExactly("1|null", "2|new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"insert", "upsert"})
    void fieldThatAppearsInMidRunGetsAColumnAndNoRowIsRepeated(String operation) {
        String table = "midway_" + operation;
        execute("CREATE TABLE \"" + table + "\" (\"id\" int)");
        succeed(
                batches(GivenRows.batch("id", 1), GivenRows.batch("id,extra", 2, "x"), GivenRows.batch("id", 3)),
                db.target(table, "newFields", "add", "operation", operation, "keys", "id"));
        assertThat(rows("SELECT * FROM \"" + table + "\" ORDER BY 1")).containsExactly("1|null", "2|x", "3|null");
    }

    @Test
    void addingAColumnCommitsNoRowOfARunThatFails() {
        execute("CREATE TABLE \"atomic\" (\"id\" int PRIMARY KEY)");
        fail(
                batches(GivenRows.batch("id", 1), GivenRows.batch("id,extra", 1, "x")),
                db.target("atomic", "newFields", "add"));
        assertThat(rows("SELECT * FROM \"atomic\"")).isEmpty();
    }

    @Test
    void columnThatVanishedUpstreamIsReported() {
        execute(
                "CREATE TABLE \"shrunk\" (\"id\" int)",
                "INSERT INTO \"shrunk\" VALUES (1)",
                "CREATE TABLE \"wider\" (\"id\" int, \"gone\" varchar(5), \"filled\" int DEFAULT 3)",
                "CREATE TABLE \"strict\" (\"id\" int, \"needed\" varchar(5) NOT NULL)");
        Pipeline pipeline = pipeline(db.source("table", "shrunk"), db.target("wider"));
        for (List<String> log : List.of(logOf(own -> own.check(pipeline)), logOf(own -> own.run(pipeline)))) {
            assertThat(log)
                    .singleElement()
                    .asString()
                    .contains("\"gone\"", "NULL")
                    .doesNotContain("filled");
        }
        assertThat(problem(db.source("table", "shrunk"), db.target("strict", "operation", "insert")))
                .contains("\"needed\"");
        assertThat(fail(db.source("table", "shrunk"), db.target("strict"))).contains("no field for column \"needed\"");
    }

    @Test
    void onlyATableThatTheRunMakesGetsAColumnForALateField() {
        Map<String, Object> late = batches(GivenRows.batch("id", 1), GivenRows.batch("id,extra", 2, "x"));
        succeed(late, db.target("sparse", "create", true));
        assertThat(rows("SELECT * FROM \"sparse\" ORDER BY 1")).containsExactly("1|null", "2|x");

        assertThat(fail(given("id,extar", 3, "y"), db.target("sparse", "create", true)))
                .contains("has no column");
        assertThat(fail(late, db.target("rigid", "create", true, "newFields", "fail")))
                .contains("has no column");
    }
}
