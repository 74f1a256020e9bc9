package io.stagecoach.jdbc;

import static io.stagecoach.api.Operation.DELETE;
import static io.stagecoach.api.Operation.INSERT;
import static io.stagecoach.api.Operation.UPSERT;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Operation;
import io.stagecoach.runtime.engine.Report;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Updates, deletes and upserts, on every database. */
public abstract class ChangeSuite extends OnDatabase {
    private static final String COLUMNS = "id int NOT NULL, tag int, a int, b varchar(9) DEFAULT 'usual', c int";
    private static final int SEEDS = Integer.getInteger("changeSeeds", 1);

    /**
     * A table for seeded changes.
     *
     * @param definition what follows its name in a CREATE TABLE, with {@code %s} for the usual columns
     */
    public record Kind(String definition, List<String> key) {
        public Kind(String definition, String... key) {
            this(definition, List.of(key));
        }

        @Override
        public String toString() {
            return definition;
        }
    }

    /** Further kinds of table that this database has. */
    protected List<Kind> moreKinds() {
        return List.of(new Kind("(%s, PRIMARY KEY (id), UNIQUE (a))", "id"));
    }

    final Stream<Kind> kinds() {
        return Stream.concat(
                moreKinds().stream(),
                Stream.of(
                        new Kind("(%s, PRIMARY KEY (id))", "id"),
                        new Kind("(%s)", "id"),
                        new Kind("(%s NOT NULL, PRIMARY KEY (id), CHECK (a <> 3), CHECK (a + c < 9))", "id"),
                        new Kind("(%s NOT NULL, CHECK (a + c < 9 OR b = 'usual'))", "id", "c"),
                        new Kind("(%s, PRIMARY KEY (id), UNIQUE (id, a), CHECK (1 / (a - 3) < 9))", "id")));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    protected void bothModesLeaveWhatApplyingRowsOneByOneLeaves(Kind kind) throws SQLException {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(kind.definition().hashCode() + seed);
            compareWithOneByOne(kind, changes(random, kind), random);
            List<Change> inserts = changes(random, kind).stream()
                    .limit(40)
                    .map(change -> new Change(INSERT, change.fields()))
                    .toList();
            compareWithOneByOne(kind, inserts, random);
        }
    }

    private void compareWithOneByOne(Kind kind, List<Change> changes, Random random) throws SQLException {
        create(kind, "expected");
        OneByOne expected = new OneByOne(db, "expected", kind.key(), changes);
        List<List<String>> reasons = new ArrayList<>();
        int batchSize = 1 + random.nextInt(random.nextBoolean() ? 9 : changes.size());
        for (String mode : List.of("batch", "record")) {
            create(kind, "actual");
            Tolerated run =
                    tolerate(Change.source(changes, batchSize), db.target("actual", "mode", mode, "keys", kind.key()));
            assertThat(db.rows("SELECT * FROM actual"))
                    .as(mode)
                    .containsExactlyInAnyOrderElementsOf(db.rows("SELECT * FROM expected"));
            assertThat(run.errors("tag"))
                    .as(mode)
                    .containsExactlyInAnyOrderElementsOf(expected.refused.stream()
                            .map(change -> String.valueOf(change.fields().get("tag")))
                            .toList());
            assertThat(run.report().stages().get("out").counters()).as(mode).isEqualTo(expected.unmatched);
            reasons.add(run.errors().stream()
                    .map(row -> row.getString("tag") + row.getString("error_code") + row.getString("error_message"))
                    .sorted()
                    .toList());
        }
        // The server's reason names the partition, where a query names the table; and of two faults in one row, a query
        // can't see one in a generated column.
        if (!kind.definition().matches(".*(PARTITION|GENERATED).*")) {
            assertThat(reasons.get(0)).isEqualTo(reasons.get(1));
        }
    }

    private void create(Kind kind, String table) {
        db.execute(
                "DROP TABLE IF EXISTS " + table,
                "CREATE TABLE " + table + " " + kind.definition().formatted(COLUMNS));
    }

    /** Few keys, so that most come many times; and runs of like rows, which can be folded or batched. */
    private static List<Change> changes(Random random, Kind kind) {
        List<Change> changes = new ArrayList<>();
        int keys = 4 + random.nextInt(30);
        Operation operation = INSERT;
        int present = 7;
        for (int tag = 0; tag < 120; tag++) {
            if (tag > 10 && random.nextInt(4) == 0) {
                operation = Operation.ofCode(1 + random.nextInt(4));
                present = random.nextBoolean() ? 7 : random.nextInt(8);
            }
            Map<String, Object> fields = with(Map.of(), "id", random.nextInt(keys), "tag", tag);
            if ((present & 1) != 0) {
                fields.put("a", random.nextInt(8) == 0 ? null : random.nextInt(6));
            }
            if ((present & 2) != 0) {
                fields.put("b", random.nextInt(8) == 0 ? null : "b" + random.nextInt(3));
            }
            if ((present & 4) != 0 || kind.key().contains("c")) {
                fields.put("c", 3 + random.nextInt(3));
            }
            changes.add(new Change(operation, fields));
        }
        return changes;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void deleteThenInsertLeavesTheNewRow(int batchSize) {
        String table = holdingOne("reborn" + batchSize);
        succeed(
                Change.source(List.of(Change.of(DELETE, "id", 1), Change.of(INSERT, "id", 1, "v", "new")), batchSize),
                db.target(table));
        assertThat(db.rows("SELECT * FROM " + table)).containsExactly("1|new");
    }

    @Test
    void laterUpsertOfAKeyWins() {
        succeed(given("id,v", 2, "a", 1, "b", 2, "c"), db.target(holdingOne("upserted"), "operation", "upsert"));
        assertThat(db.rows("SELECT * FROM upserted ORDER BY id")).containsExactly("1|b", "2|c");
    }

    @Test
    void goodInsertSurvivesTheBadUpdateThatFollows() {
        db.execute("CREATE TABLE survivor (id int PRIMARY KEY, n int CHECK (n > 0))");
        Tolerated run = tolerate(
                Change.source(Change.of(UPSERT, "id", 1, "n", 5), Change.of(UPSERT, "id", 1, "n", -1)),
                db.target("survivor"));
        assertThat(db.rows("SELECT * FROM survivor")).containsExactly("1|5");
        assertThat(run.errors("n")).containsExactly("-1");
    }

    @Test
    void refusedChangeFailsTheRunAndNamesItsRow() {
        db.execute("CREATE TABLE picky (id int PRIMARY KEY, n int CHECK (n > 0))");
        assertThat(fail(given("id,n", 1, 1, 2, -2, 3, 3), db.target("picky", "operation", "upsert")))
                .contains("row 2 of in", "Nothing was committed");
        assertThat(db.rows("SELECT * FROM picky")).isEmpty();
    }

    @Test
    void deleteNeedsOnlyItsKey() {
        succeed(
                given("id,v,other", 1, "far too long for the column", 0),
                db.target(holdingOne("pruned"), "operation", "delete"));
        assertThat(db.rows("SELECT * FROM pruned")).isEmpty();
    }

    @Test
    void changeWithoutAKeyValueIsAnErrorRow() {
        db.execute(
                "CREATE TABLE null_keys (id int, v varchar(9))",
                "INSERT INTO null_keys VALUES (NULL, 'old'), (1, 'old')");
        Tolerated run = tolerate(
                given("id,v", null, "a", GivenRows.ABSENT, "b", 1, "c"),
                db.target("null_keys", "operation", "update", "keys", "id"));
        assertThat(run.errors("error_code")).containsExactly("key-missing", "key-missing");
        assertThat(db.rows("SELECT v FROM null_keys")).containsExactlyInAnyOrder("old", "c");
    }

    @Test
    void keysMayGoByOtherNames() {
        succeed(
                given("order_id,v", 1, "new"),
                db.target(holdingOne("renamed"), "operation", "update", "keys", Map.of("order_id", "id")));
        assertThat(db.rows("SELECT * FROM renamed")).containsExactly("1|new");
    }

    @Test
    void keyOfTheInputServesATableThatHasNone() {
        db.execute("CREATE TABLE keyless (id int, v varchar(9))", "INSERT INTO keyless VALUES (1, 'stale')");
        succeed(db.source("table", holdingOne("has_key")), db.target("keyless", "operation", "upsert"));
        assertThat(db.rows("SELECT * FROM keyless")).containsExactly("1|old");
        assertThat(problem(given("id", 1), db.target("keyless", "operation", "upsert")))
                .contains("needs a key", "`keys`");
        assertThat(problem(given("id", 1), db.target("keyless", "keys", "idd"))).contains("Did you mean");
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "record"})
    void rowThatIsAllKeyIsUpsertedOnce(String mode) {
        db.execute("DROP TABLE IF EXISTS links", "CREATE TABLE links (a int, b int, PRIMARY KEY (a, b))");
        succeed(given("a,b", 1, 1, 1, 2, 1, 1), db.target("links", "operation", "upsert", "mode", mode));
        Report report = succeed(given("a,b", 1, 1, 7, 7), db.target("links", "operation", "update", "mode", mode));
        assertThat(db.rows("SELECT * FROM links ORDER BY b")).containsExactly("1|1", "1|2");
        assertThat(report.stages().get("out").counters()).containsExactly(Map.entry("unmatched updates", 1L));
    }

    @Test
    void twoStagesOnOneTableKeepTheOrderOfTheirRows() {
        Report report = succeed(
                given("id,v", 1, "new", 2, "new"),
                db.target(holdingOne("shared_"), "operation", "delete"),
                db.target("shared_", "id", "again", "input", "in"));
        assertThat(db.rows("SELECT * FROM shared_ ORDER BY id")).containsExactly("1|new", "2|new");
        assertThat(report.stage("again").written()).isEqualTo(2);
    }

    private String holdingOne(String table) {
        db.execute(
                "CREATE TABLE " + table + " (id int PRIMARY KEY, v varchar(9))",
                "INSERT INTO " + table + " VALUES (1, 'old')");
        return table;
    }

    /** Rows of an id and a value. One with a negative id is the delete of a key that changes to the next row's. */
    protected static Map<String, Object> changingKeys(Object... values) {
        return changingKeysBy(Operation.INSERT, values);
    }

    private static Map<String, Object> changingKeysBy(Operation newKey, Object... values) {
        List<Integer> rows = new ArrayList<>();
        List<Operation> operations = new ArrayList<>();
        BitSet newKeys = new BitSet();
        for (int row = 0; row < values.length / 2; row++) {
            int id = (Integer) values[2 * row];
            values[2 * row] = Math.abs(id);
            rows.add(newKeys.get(row) ? row - 1 : row);
            operations.add(id < 0 ? Operation.DELETE : newKeys.get(row) ? newKey : Operation.UPDATE);
            newKeys.set(row + 1, id < 0);
        }
        return GivenRows.of(GivenRows.batch("id,n", values)
                .withOrigin("log", 1, rows.stream().mapToInt(Integer::intValue).toArray())
                .withOperations(operations)
                .withNewKeys(newKeys));
    }

    @Test
    void changedKeyThatIsRefusedKeepsItsOldRow() {
        db.execute(
                "CREATE TABLE rekeyed (id int PRIMARY KEY, n int CHECK (n < 9))",
                "INSERT INTO rekeyed VALUES (1, 0), (2, 0), (3, 0), (4, 0), (5, 0)");
        Tolerated run = tolerate(
                changingKeys(
                        5, "1", -1, "1", 5, "1", -2, "9", 12, "9", 2, "2", -3, "x", 13, "x", -4, "4", 14, "4", 14, "5"),
                db.target("rekeyed"));
        assertThat(db.rows("SELECT * FROM rekeyed ORDER BY id")).containsExactly("1|0", "2|2", "3|0", "5|1", "14|5");
        assertThat(run.errors())
                .map(row -> row.getString("id") + " " + row.getString("error_code"))
                .containsExactly(
                        "1 key-change", "5 refused", "2 key-change", "12 refused", "3 key-change", "13 bad-value");
    }

    @Test
    void changedKeyKeepsTheColumnsThatTheInputLacks() {
        db.execute(
                "CREATE TABLE annotated (id int PRIMARY KEY, n int CHECK (n < 9), note varchar(9) DEFAULT 'none')",
                "INSERT INTO annotated VALUES (1, 0, 'one'), (2, 0, 'two'), (3, 0, 'three')");
        String all = "SELECT * FROM annotated ORDER BY id";
        succeed(changingKeys(-1, 1, 11, 1, 11, 2, -11, 3, 21, 3, -7, 7, 8, 7), db.target("annotated"));
        assertThat(db.rows(all)).containsExactly("2|0|two", "3|0|three", "8|7|none", "21|3|one");

        succeed(changingKeysBy(Operation.UPSERT, -2, 4, 12, 4, -8, 5, 21, 5), db.target("annotated"));
        assertThat(db.rows(all)).containsExactly("3|0|three", "12|4|two", "21|5|one");

        assertThat(fail(changingKeys(-3, 9, 13, 9), db.target("annotated"))).contains("refused");
        Tolerated run = tolerate(changingKeys(-3, 9, 13, 9, -3, 1, 12, 1, -3, 6, 4, 6), db.target("annotated"));
        assertThat(run.errors())
                .map(row -> row.getString("id") + " " + row.getString("error_code"))
                .containsExactly("3 key-change", "13 refused", "3 key-change", "12 refused");
        assertThat(db.rows(all)).containsExactly("4|6|three", "12|4|two", "21|5|one");
    }

    @Test
    void changedKeyTakesNoRowsOfAnotherTableWithIt() {
        db.execute(
                "CREATE TABLE owners (id int PRIMARY KEY, n int)",
                "CREATE TABLE owned (id int PRIMARY KEY, FOREIGN KEY (id) REFERENCES owners (id) ON DELETE CASCADE)",
                "INSERT INTO owners VALUES (1, 0)",
                "INSERT INTO owned VALUES (1)");
        assertThat(fail(changingKeys(-1, 7, 2, 7), db.target("owners"))).containsIgnoringCase("owned");
        assertThat(db.rows("SELECT id FROM owned")).containsExactly("1");
    }

    @Test
    void changedKeyIsInsertedUnderOperationUpdate() {
        db.execute("CREATE TABLE renumbered (id int PRIMARY KEY, n int)", "INSERT INTO renumbered VALUES (1, 0)");
        succeed(changingKeys(-1, 7, 2, 7), db.target("renumbered", "operation", "update"));
        assertThat(db.rows("SELECT * FROM renumbered")).containsExactly("2|7");
    }

    @Test
    void newKeyThatIsRefusedApartFromItsDeleteFailsTheRun() {
        db.execute("CREATE TABLE halved (id int PRIMARY KEY)", "INSERT INTO halved VALUES (1), (2)");
        List<Batch> halves = List.of(
                Change.batch(List.of(Change.of(Operation.DELETE, "id", 1))),
                GivenRows.batch("id", 2).withNewKeys(BitSet.valueOf(new long[] {1})));
        assertThat(fail(
                        GivenRows.of(number -> number < 2 ? halves.get(number) : null),
                        db.target("halved"),
                        with(SeenRows.by(batch -> {}), "input", "out.errors")))
                .contains("without the delete of its old key");
        assertThat(db.rows("SELECT id FROM halved ORDER BY id")).containsExactly("1", "2");
    }
}
