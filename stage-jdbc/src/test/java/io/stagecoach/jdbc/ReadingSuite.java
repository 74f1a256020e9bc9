package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.StageException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** How whole tables are chosen, divided and read, on every database. */
public abstract class ReadingSuite extends Runs {
    protected TestDatabase db;

    protected abstract TestDatabase newDatabase() throws Exception;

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

    @Test
    void patternTakesEachBaseTableOnce() {
        db.execute(
                "CREATE TABLE pat_a (id int)",
                "CREATE TABLE pat_b (id int, s varchar(5))",
                "CREATE TABLE patxc (id int)",
                "CREATE VIEW pat_view AS SELECT * FROM pat_a",
                "INSERT INTO pat_a VALUES (1)",
                "INSERT INTO pat_b VALUES (2, 'b')");
        assertThat(read(db.source("tables", List.of("pat_*", "pat_a")), "id")).containsExactlyInAnyOrder("1", "2");
        assertThat(problem(db.source("tables", List.of("nothing_*")), SeenRows.by(batch -> {})))
                .contains("matches \"nothing_*\"");
        Map<String, Object> source = db.source("tables", List.of("pat_*"));
        assertThat(read(with(source, "exclude", List.of("pat_a", "nothing_*")), "id"))
                .containsExactly("2");
        assertThat(problem(with(source, "exclude", List.of("pat_z")), SeenRows.by(batch -> {})))
                .contains("pat_z");
        assertThat(problem(with(source, "exclude", List.of("*")), db.target("${table}")))
                .contains("leaves no table");
    }

    /** Fills a table with rows that are each given in SQL. */
    protected void insert(String table, int rows, IntFunction<String> values) {
        db.execute(insertion(table, rows, values));
    }

    protected static String insertion(String table, int rows, IntFunction<String> values) {
        return IntStream.range(0, rows)
                .mapToObj(values)
                .collect(Collectors.joining("), (", "INSERT INTO " + table + " VALUES (", ")"));
    }

    /** How many splits had rows, when each split's rows fit one batch. */
    protected int batches(Map<String, Object> source) {
        AtomicInteger batches = new AtomicInteger();
        succeed(source, SeenRows.by(batch -> batches.incrementAndGet()));
        return batches.get();
    }

    @Test
    void parentsComeBeforeTheTablesThatPointAtThem() {
        db.execute(
                "CREATE TABLE fk_c (id int PRIMARY KEY)",
                "CREATE TABLE fk_b (id int PRIMARY KEY, c int, FOREIGN KEY (c) REFERENCES fk_c (id))",
                "CREATE TABLE fk_a (id int PRIMARY KEY, b int, FOREIGN KEY (b) REFERENCES fk_b (id))");
        Set<String> outputs = stagecoach
                .newRun(pipeline(db.source("tables", List.of("fk_*")), SeenRows.by(batch -> {})))
                .preview(1)
                .rows()
                .keySet();
        assertThat(outputs.stream().map(name -> name.toLowerCase(Locale.ROOT)))
                .containsExactly("in (fk_c)", "in (fk_b)", "in (fk_a)");
    }

    @Test
    void parentIsReadToItsEndBeforeAnotherLaneBeginsItsChild() {
        db.execute(
                "CREATE TABLE kin_parent (p int PRIMARY KEY)",
                "CREATE TABLE kin_child (c int, FOREIGN KEY (c) REFERENCES kin_parent (p))",
                IntStream.range(0, 900)
                        .mapToObj(p -> "(" + p + ")")
                        .collect(Collectors.joining(", ", "INSERT INTO kin_parent VALUES ", "")),
                "INSERT INTO kin_child VALUES (899)");
        settings.put("parallelism", 4);
        settings.put("batchSize", 1);
        List<Boolean> parents = new CopyOnWriteArrayList<>();
        succeed(
                db.source("tables", List.of("kin_*")),
                with(SeenRows.by(batch -> parents.add(batch.row(0).has("p"))), "together", true));
        assertThat(parents.indexOf(false)).isEqualTo(900);
    }

    @Test
    void nullAndNegativeSplitKeysAreReadOnce() {
        db.execute("CREATE TABLE spread (k int)", "INSERT INTO spread VALUES (-5), (-1), (0), (NULL), (3)");
        settings.put("parallelism", 4);
        Map<String, Object> source = db.source("table", "spread", "splitBy", "k");
        assertThat(read(source, "k")).containsExactlyInAnyOrder("-5", "-1", "0", "3", null);
        assertThat(batches(source)).isEqualTo(5);
        assertThat(read(db.source("query", "SELECT k FROM spread", "splitBy", "k", "splits", 2), "k"))
                .containsExactlyInAnyOrder("-5", "-1", "0", "3", null);
    }

    @Test
    void extremeSplitKeysDoNotOverflow() {
        db.execute(
                "CREATE TABLE extreme (k bigint NOT NULL PRIMARY KEY)",
                "INSERT INTO extreme VALUES (9223372036854775800), (9223372036854775807)");
        Map<String, Object> source = db.source("table", "extreme", "splitBy", "k", "splits", 1000);
        assertThat(read(source, "k")).containsExactlyInAnyOrder("9223372036854775800", "9223372036854775807");
        db.execute("INSERT INTO extreme VALUES (-9223372036854775808)");
        assertThat(read(with(source, "splits", 7), "k")).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void textSplitKeysFollowTheDatabasesCollation() {
        List<String> words = List.of("a", "A", "b ", "B", "", "it's", "é", "Z", "_", "中", "a", "z");
        db.execute("CREATE TABLE words (id int, w varchar(9))");
        insert("words", words.size(), row -> row + ", '" + words.get(row).replace("'", "''") + "'");
        Map<String, Object> source = db.source("table", "words", "columns", List.of("id"), "splitBy", "w", "splits", 4);
        assertThat(read(source, "id")).hasSize(words.size()).doesNotHaveDuplicates();
        assertThat(batches(source)).isGreaterThan(2);
    }

    @Test
    void tableResumesAlongACompositeKeyOfText() {
        db.execute("CREATE TABLE pairs (a varchar(9) NOT NULL, b int NOT NULL, PRIMARY KEY (a, b))");
        insert("pairs", 60, row -> "'k''" + row % 7 + "', " + row);
        assertThat(readAcrossAStop(db.source("table", "pairs", "splits", 2), "b"))
                .hasSize(60)
                .doesNotHaveDuplicates();
    }

    @Test
    void tableResumesAlongAUniqueKeyThatIsNotPrimary() {
        db.execute("CREATE TABLE coded (code varchar(9) NOT NULL UNIQUE)");
        insert("coded", 60, row -> "'c" + row + "'");
        assertThat(readAcrossAStop(db.source("table", "coded"), "code"))
                .hasSize(60)
                .doesNotHaveDuplicates();
    }

    /** A field's values, as committed by a run that breaks after its first commit and by the run that resumes it. */
    protected List<String> readAcrossAStop(Map<String, Object> source, String field) {
        settings.putAll(Map.of("commitEvery", "1ms", "batchSize", 2));
        List<String> committed = new CopyOnWriteArrayList<>();
        AtomicBoolean broken = new AtomicBoolean();
        Map<String, Object> target = CommittedRows.by(rows -> {
            if (!committed.isEmpty() && !broken.getAndSet(true)) {
                throw new StageException("broken", "the target broke");
            }
            rows.forEach(row -> committed.add(row.getString(field)));
        });
        assertThat(fail(with(source, "rowsPerSecond", 100), target)).contains("the target broke");
        succeed(source, target);
        return committed;
    }

    @Test
    void rateLimitAlsoKeepsBatchesSmall() {
        db.execute("CREATE TABLE paced (id int)");
        insert("paced", 300, Integer::toString);
        assertThat(batches(db.source("table", "paced", "rowsPerSecond", 1000))).isEqualTo(3);
    }
}
