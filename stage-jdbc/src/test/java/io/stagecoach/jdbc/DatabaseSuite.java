package io.stagecoach.jdbc;

import static io.stagecoach.jdbc.GivenRows.ABSENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.stagecoach.api.Row;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.engine.Report;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the stages do on every database. */
public abstract class DatabaseSuite extends ReplaceSuite {
    @Test
    void emptyTextAndNullStayApart() {
        db.execute(
                "CREATE TABLE blanks (id int, s varchar(5))",
                "CREATE TABLE blanks_copy (id int, s varchar(5))",
                "INSERT INTO blanks VALUES (1, ''), (2, NULL)");
        succeed(db.source("table", "blanks"), db.target("${table}_copy"));
        assertThat(db.rows("SELECT id FROM blanks_copy WHERE s = ''")).containsExactly("1");
        assertThat(db.rows("SELECT id FROM blanks_copy WHERE s IS NULL")).containsExactly("2");
    }

    @Test
    void commonTypesComeBackAsTheyWent() {
        db.execute("CREATE TABLE common (i bigint, d decimal(12,2), f double precision, day_ date, s varchar(9))");
        succeed(
                given("i,d,f,day_,s", Long.MIN_VALUE, "-1234.56", 0.1, LocalDate.of(1582, 10, 10), "😀\t\\'\n"),
                db.target("common"));
        Row row = read(db.source("table", "common")).get(0);
        assertThat(Stream.of("i", "d", "f", "day_", "s").map(row::getString))
                .containsExactly("-9223372036854775808", "-1234.56", "0.1", "1582-10-10", "😀\t\\'\n");
    }

    @Test
    void namesKeepTheirCaseDotsAndScript() {
        db.execute(
                quoted("CREATE TABLE \"OrderItems\" (\"编号\" int, \"名称\" varchar(9))"),
                quoted("CREATE TABLE \"订单.hist\" (\"编号\" int, \"名称\" varchar(9))"),
                quoted("INSERT INTO \"OrderItems\" VALUES (1, '茶')"));
        succeed(db.source("table", "OrderItems"), db.target("订单.hist"));
        assertThat(read(db.source("table", "\"订单.hist\"")).get(0).toMap()).isEqualTo(Map.of("编号", 1L, "名称", "茶"));
    }

    @Test
    void columnsAndWhereChooseWhatIsRead() {
        db.execute("CREATE TABLE chosen (a int, b int, c int)", "INSERT INTO chosen VALUES (1, 2, 3), (4, 5, 6)");
        List<Row> rows = read(db.source("table", "CHOSEN", "columns", List.of("C", "a"), "where", "b > 2 -- a note"));
        assertThat(rows).hasSize(1);
        assertThat(rows.get(0).toMap().values()).containsExactly(6L, 4L);
    }

    @Test
    void queryKeepsItsOrder() {
        db.execute("CREATE TABLE ordered (id int)");
        succeed(GivenRows.of(counting(1, 50)), db.target("ordered"));
        assertThat(read(db.source("query", "SELECT id FROM ordered ORDER BY id DESC;"), "id"))
                .isEqualTo(IntStream.range(0, 50)
                        .mapToObj(id -> String.valueOf(49 - id))
                        .toList());
    }

    @Test
    void substitutedValuesStayValues() {
        String awkward = "x' OR '1'='1 \\' -- ? $$ \\";
        db.execute("CREATE TABLE filtered (id int, s varchar(60))");
        succeed(given("id,s", 1, awkward, 2, "it's " + awkward + ".", 3, "abc", 10, "0"), db.target("filtered"));
        parameters.putAll(Map.of("s", awkward, "n", "2", "b", "b", "zero", "0"));
        Function<String, List<String>> ids = where -> read(db.source("table", "filtered", "where", where), "id");
        assertThat(ids.apply("s = ${param:s}")).containsExactly("1");
        assertThat(ids.apply("s = '${param:s}' /* ${param:s} */")).containsExactly("1");
        assertThat(ids.apply("s = 'it''s ${param:s}.'")).containsExactly("2");
        assertThat(ids.apply("s LIKE 'a${param:b}%'")).containsExactly("3");
        assertThat(ids.apply("s = ${param:zero}")).containsExactly("10");
        assertThat(ids.apply("id + 0 > ${param:n}")).containsExactlyInAnyOrder("3", "10");
        assertThat(read(db.source("query", "SELECT id FROM filtered ORDER BY id LIMIT ${param:n}"), "id"))
                .containsExactly("1", "2");
    }

    @Test
    void valueThatItsColumnCannotHoldIsAnErrorRow() {
        db.execute("CREATE TABLE typed (id int, n integer NOT NULL)");
        Tolerated run = tolerate(given("id,n", 1, "1", 2, "b".repeat(500), 3, null, 4, "4"), db.target("typed"));
        assertThat(db.rows("SELECT id FROM typed ORDER BY id")).containsExactly("1", "4");
        assertThat(run.errors("id")).containsExactly("2", "3");
        assertThat(run.errors("error_field")).containsOnly("n");
        assertThat(run.errors("error_message").get(0))
                .matches("(?i)column \"n\" \\(int.*\\) can't hold \"b{60}\\.\\.\\.\": .+");
        assertThat(run.errors("error_message").get(1)).endsWith("can't hold NULL: the column is NOT NULL");
    }

    @Test
    void overlongTextFailsTheRunAtOnce() {
        assumeTrue(limitsText());
        db.execute("CREATE TABLE narrow (s varchar(3))");
        Report report = run(given("s", "abc", "abcdef"), db.target("narrow"));
        assertThat(report.status()).isEqualTo(Report.Status.FAILED);
        assertThat(report.message()).contains("can't hold \"abcdef\"");
        assertThat(report.errorRows()).hasSize(1);
        assertThat(db.rows("SELECT s FROM narrow")).isEmpty();
    }

    @Test
    void rowsThatOnlyTheServerRefusesAreErrorRowsAndTheirNeighboursLoad() {
        db.execute(
                "CREATE TABLE guarded (id int PRIMARY KEY, CHECK (id % 97 <> 5))", "INSERT INTO guarded VALUES (300)");
        Tolerated run = tolerate(GivenRows.of(counting(5, 100)), db.target("guarded"));
        assertThat(run.errors("id")).containsExactly("5", "102", "199", "296", "300", "393", "490");
        assertThat(run.errors("error_code")).containsOnly("refused");
        assertThat(db.rows("SELECT count(*) FROM guarded")).containsExactly("494");
    }

    @Test
    void firstOfTwoRowsWithOneKeyIsKept() {
        db.execute("CREATE TABLE twice (id int PRIMARY KEY, s varchar(9))");
        Tolerated run = tolerate(given("id,s", 1, "first", 2, "other", 1, "second"), db.target("twice"));
        assertThat(run.errors("s")).containsExactly("second");
        assertThat(db.rows("SELECT s FROM twice ORDER BY id")).containsExactly("first", "other");
    }

    @Test
    void failedRunLeavesTheTableAsItWas() {
        db.execute("CREATE TABLE kept (id int, CHECK (id <> 25))", "INSERT INTO kept VALUES (-1)");
        Report report = run(GivenRows.of(counting(3, 10)), db.target("kept", "before", "DELETE FROM kept"));
        assertThat(report.message()).contains("refused the row");
        assertThat(db.rows("SELECT id FROM kept")).containsExactly("-1");
    }

    @Test
    void beforeAndAfterShareTheLoadsTransaction() {
        db.execute("CREATE TABLE framed (id int, s varchar(9))", "INSERT INTO framed VALUES (0, 'old')");
        parameters.put("s", "it's;");
        Map<String, Object> target =
                db.target("framed", "before", "DELETE FROM framed WHERE id < 0; DELETE FROM framed");
        assertThat(fail(given("id", 1), with(target, "after", "UPDATE nowhere SET s = 1")))
                .contains("`after` failed");
        assertThat(db.rows("SELECT * FROM framed")).containsExactly("0|old");
        succeed(given("id", 1), with(target, "after", "UPDATE framed SET s = '${param:s}'"));
        assertThat(db.rows("SELECT * FROM framed")).containsExactly("1|it's;");
    }

    @Test
    void absentFieldTakesTheDefaultAndNullDoesNot() {
        db.execute("CREATE TABLE filled (id int DEFAULT 9, s varchar(9) DEFAULT 'default', n int)");
        succeed(
                given("id,s,n", 1, ABSENT, 1, 2, null, ABSENT, 3, "given", 3, ABSENT, ABSENT, ABSENT),
                db.target("filled"));
        succeed(given("id", ABSENT), db.target("filled"));
        assertThat(db.rows("SELECT * FROM filled ORDER BY id"))
                .containsExactly("1|default|1", "2|null|null", "3|given|3", "9|default|null", "9|default|null");
    }

    @Test
    void generatedColumnIsComputedAgain() {
        assumeTrue(doubledId().isPresent());
        String columns = " (id int, doubled " + doubledId().orElseThrow() + ")";
        db.execute("CREATE TABLE made" + columns, "CREATE TABLE remade" + columns, "INSERT INTO made (id) VALUES (4)");
        succeed(db.source("table", "made"), db.target("remade"));
        assertThat(db.rows("SELECT * FROM remade")).containsExactly("4|8");
    }

    @Test
    void fieldWithoutColumnStopsTheRunUnlessIgnored() {
        db.execute(
                "CREATE TABLE wide (id int, nmae int)",
                "CREATE TABLE slim (id int, name int)",
                "INSERT INTO wide VALUES (1, 2)");
        assertThat(problem(db.source("table", "wide"), db.target("slim")))
                .matches("(?is).*field \"nmae\" has no column in .*slim.*Did you mean \"name\"\\?.*");
        succeed(db.source("table", "wide"), db.target("slim", "newFields", "ignore"));
        assertThat(db.rows("SELECT * FROM slim")).containsExactly("1|null");
    }

    @Test
    void missingTableAndColumnSuggestWhatWasMeant() {
        db.execute("CREATE TABLE customers (surname int)");
        assertThat(problem(given("id", 1), db.target("custmers")))
                .matches("(?is).*there is no table \"custmers\".*Did you mean \".*customers\"\\?.*");
        assertThat(problem(db.source("table", "customers", "columns", List.of("surnam")), SeenRows.by(batch -> {})))
                .containsIgnoringCase("Did you mean \"surname\"?");
        assertThat(problem(db.source("query", "SELECT nothing_ FROM customers"), SeenRows.by(batch -> {})))
                .containsIgnoringCase("nothing_");
    }

    @Test
    void runThatCommitsAsItGoesResumesFromTheCheckpointTable() {
        db.execute("CREATE TABLE resumed (id int)");
        resumeAfterFailure(db.target("resumed"), "resumed");
        assertThat(db.rows(quoted("SELECT count(*) FROM \"stagecoach_checkpoints_v1\" GROUP BY checkpoint_key")))
                .containsOnly("1");
    }

    /** Loads forty rows into a table without a key, by a run that fails after a commit and one that resumes. */
    protected void resumeAfterFailure(Map<String, Object> target, String table) {
        settings.put("commitEvery", "1ms");
        AtomicInteger failures = new AtomicInteger();
        Map<String, Object> source = GivenRows.of(number -> {
            LockSupport.parkNanos(20_000_000);
            if (number == 30 && failures.getAndIncrement() == 0) {
                throw new StageException("broken", "the source broke");
            }
            return counting(40, 1).apply(number);
        });
        assertThat(fail(source, target)).contains("the source broke");
        assertThat(db.rows("SELECT id FROM " + table)).isNotEmpty();
        succeed(source, target);
        assertThat(db.rows("SELECT count(*), count(DISTINCT id) FROM " + table)).containsExactly("40|40");
    }
}
