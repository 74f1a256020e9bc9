package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** Swapping a table's rows, or a slice of them, on every database. */
public abstract class ReplaceSuite extends ChangeSuite {
    @Test
    void replaceSwapsTheRowsAndKeepsTheViews() {
        db.execute("CREATE VIEW exchanged_view AS SELECT id FROM " + twoDays("exchanged"));
        succeed(given("id,d", 1, "2024-01-03", 9, "2024-01-03"), db.target("exchanged", "replace", true));
        assertThat(db.rows("SELECT id FROM exchanged_view ORDER BY id")).containsExactly("1", "9");
    }

    @Test
    void failedReplaceLeavesTheOldRows() {
        fail(given("id,d", 5, "2024-01-03", 5, "2024-01-03"), db.target(twoDays("unswapped"), "replace", true));
        assertThat(db.rows("SELECT id FROM unswapped ORDER BY id")).containsExactly("1", "2");
    }

    @Test
    void replaceOfOneDayRejectsRowsOfOtherDays() {
        parameters.put("day", "2024-01-02");
        Tolerated run = tolerate(
                given("id,d", 7, "2024-01-02", 8, "2024-01-03", 9, null, 2, "2024-01-02"),
                db.target(twoDays("sliced"), "replace", Map.of("where", "d = '${param:day}'")));
        assertThat(db.rows("SELECT id FROM sliced ORDER BY id")).containsExactly("1", "2", "7");
        assertThat(run.errors("id")).containsExactly("8", "9");
        assertThat(run.errors("error_code")).containsOnly("outside-slice");
    }

    @Test
    void sliceMayBeARangeOfManyValues() {
        db.execute("CREATE TABLE range_slice (id int)", "INSERT INTO range_slice VALUES (5), (900)");
        Tolerated run = tolerate(
                GivenRows.of(counting(2, 300)),
                db.target("range_slice", "replace", Map.of("where", "range_slice.id < 550")));
        assertThat(db.rows("SELECT count(*), max(id) FROM range_slice")).containsExactly("551|900");
        assertThat(run.errors()).hasSize(50);
    }

    @Test
    void sliceByAColumnThatTheRowsLackStopsTheRun() {
        assertThat(fail(given("id", 7), db.target(twoDays("blind"), "replace", Map.of("where", "d = '2024-01-02'"))))
                .contains("no field");
        assertThat(db.rows("SELECT id FROM blind")).hasSize(2);
    }

    @Test
    void emptyInputReplacesOnlyWhenAllowed() {
        Map<String, Object> nothing = GivenRows.of(number -> null);
        assertThat(fail(nothing, db.target(twoDays("spared"), "replace", true))).contains("allowEmpty");
        assertThat(db.rows("SELECT id FROM spared")).hasSize(2);
        succeed(nothing, db.target("spared", "replace", false));
        assertThat(db.rows("SELECT id FROM spared")).hasSize(2);
        succeed(nothing, db.target("spared", "replace", Map.of("allowEmpty", true)));
        assertThat(db.rows("SELECT id FROM spared")).isEmpty();
    }

    @Test
    void replaceIsRefusedWhereItWouldTakeSeveralCommits() {
        settings.put("commitEvery", "1s");
        assertThat(problem(given("id", 1), db.target(twoDays("piecemeal"), "replace", true)))
                .contains("`commitEvery` rules out");
    }

    @Test
    void replaceDoesNotCascadeIntoAnotherTable() {
        db.execute(
                "CREATE TABLE heirs (id int PRIMARY KEY, FOREIGN KEY (id) REFERENCES " + twoDays("estate")
                        + " (id) ON DELETE CASCADE)",
                "INSERT INTO heirs VALUES (1)");
        assertThat(fail(given("id", 1), db.target("estate", "replace", true))).containsIgnoringCase("heirs");
        assertThat(db.rows("SELECT id FROM heirs")).containsExactly("1");
    }

    private String twoDays(String table) {
        db.execute(
                "CREATE TABLE " + table + " (id int PRIMARY KEY, d date)",
                "INSERT INTO " + table + " VALUES (1, '2024-01-01'), (2, '2024-01-02')");
        return table;
    }
}
