package io.stagecoach.stage.transform;

import static io.stagecoach.stage.transform.Workbench.ABSENT;
import static io.stagecoach.stage.transform.Workbench.batch;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Operation;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetOperationTest {
    private static final String PLAIN = "type: set-operation, field: op";
    private static final String KEYED = PLAIN + ", keyBefore: {id: was}";
    private static final List<String> CHANGE = List.of("op", "was", "id", "v");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "INSERT, 1|insert|INSERT|I|c|new",
        "DELETE, 2|Delete|D|d|deleted",
        "UPDATE, 3|update|U|u   |CHANGED",
        "UPSERT, 4|upsert|r"
    })
    void everySpellingNamesItsOperation(Operation operation, String spellings) {
        Object[] words = spellings.split("\\|", -1);

        Workbench bench = succeed(PLAIN, batch(List.of("OP"), words));

        assertThat(bench.rows).hasSize(words.length).allMatch(row -> row.operation() == operation);
    }

    @Test
    void aCodeMayBeAnyKindOfNumber() {
        assertThat(changes(succeed(PLAIN, batch(List.of("op", "id"), 1, 7, 2, 8, 3, 9, 4, 10, 5, 11, 0, 12))))
                .containsExactly("INSERT {id=7}", "DELETE {id=8}", "UPDATE {id=9}", "UPSERT {id=10}");
        assertThat(changes(succeed(PLAIN, batch(List.of("op"), 2.0, new BigDecimal("3.00"), 1.5))))
                .containsExactly("DELETE {}", "UPDATE {}");
    }

    @Test
    void unchangedRowsAreDroppedAndAnythingElseIsAnErrorRowAsItCame() {
        Workbench bench = succeed(
                PLAIN, batch(List.of("op", "id"), "identical", 1, "merge", 2, null, 3, ABSENT, 4, "", 5, "new", 6));

        assertThat(changes(bench)).containsExactly("INSERT {id=6}");
        assertThat(bench.errors).extracting(row -> row.getLong("id")).containsExactly(2L, 3L, 4L, 5L);
        assertThat(bench.errors.get(0).toMap())
                .containsEntry("op", "merge")
                .containsEntry("error_code", "bad-operation")
                .containsEntry("error_field", "op");
    }

    @Test
    void mendedErrorRowsKeepTheOperationThatTheyHad() {
        List<String> fields =
                List.of("id", "error_stage", "error_code", "error_field", "error_message", "error_operation");
        Workbench bench = succeed(
                KEYED,
                batch(
                        fields,
                        1,
                        "t",
                        "refused",
                        null,
                        "m",
                        "delete",
                        2,
                        "t",
                        "refused",
                        null,
                        "m",
                        null,
                        3,
                        "s",
                        "bad-operation",
                        "op",
                        "m",
                        null));

        assertThat(bench.rows).extracting(row -> row.operation()).containsExactly(Operation.DELETE, Operation.INSERT);
        assertThat(bench.errors).extracting(row -> row.getLong("id")).containsExactly(3L);
    }

    @Test
    void theOutputKeepsTheKeyAndSharesTheOtherColumns() {
        Batch rows = batch(List.of("id", "op", "v"), 1, "U", "a");
        Batch keyed = rows.withColumns(rows.schema().withKey(List.of("id")), rows.columns());

        Workbench bench = succeed(PLAIN, keyed);

        Batch output = bench.rows.get(0).batch();
        assertThat(bench.described).isEqualTo(output.schema());
        assertThat(output.schema().names()).containsExactly("id", "v");
        assertThat(output.schema().key()).containsExactly("id");
        assertThat(output.column(1)).isSameAs(rows.column(2));
    }

    @Test
    void aFieldThatTheInputLacksIsNamedBeforeAnyRowMoves() {
        Workbench bench = new Workbench(batch(List.of("op", "id"), "I", 1));

        assertThat(bench.run(folder, KEYED).message()).contains("no field \"was\". The choices are op, id");
        assertThat(bench.run(folder, PLAIN + ", keyBefore: {id: ID}").message()).contains("only once");
    }

    @Test
    void anUpdateThatChangesTheKeyTravelsAsADeleteAndAnInsert() {
        Workbench bench = succeed(
                KEYED,
                batch(
                        CHANGE, "u", "1", 2, "a", "u", "2", 2, "b", "u", null, 2, "c", "upsert", "2", 3, "d", "c", "9",
                        4, "e"));

        assertThat(changes(bench))
                .containsExactly(
                        "DELETE {id=1, v=a}",
                        "INSERT {id=2, v=a}",
                        "UPDATE {id=2, v=b}",
                        "UPDATE {id=2, v=c}",
                        "DELETE {id=2, v=d}",
                        "UPSERT {id=3, v=d}",
                        "INSERT {id=4, v=e}");
        assertThat(bench.rows)
                .map(row -> row.batch().hasNewKey(row.index()))
                .containsExactly(false, true, false, false, false, true, false);
    }

    @Test
    void aRowThatOnlyHasItsOldKeyGoesByThat() {
        assertThat(changes(
                        succeed(KEYED, batch(CHANGE, "d", 1, null, ABSENT, "u", 2, ABSENT, "a", "d", null, 3, ABSENT))))
                .containsExactly("DELETE {id=1}", "UPDATE {id=2, v=a}", "DELETE {id=3}");
    }

    @Test
    void oneChangedFieldOfAKeyMovesTheRow() {
        Batch rows = batch(List.of("op", "a0", "b0", "a", "b"), "U", 1, "x", 1, "y", "U", 1, "y", 1, "y");

        assertThat(changes(succeed(PLAIN + ", keyBefore: {a: a0, b: b0}", rows)))
                .containsExactly("DELETE {a=1, b=x}", "INSERT {a=1, b=y}", "UPDATE {a=1, b=y}");
    }

    @Test
    void aKeyChangeThatCouldNotBeCompletedDeletesNothing() {
        Workbench bench = succeed(
                KEYED, batch(CHANGE, "u", "1", 2, ABSENT, "u", "1", null, "a", "u", "one", 2, "a", "c", null, 5, "a"));

        assertThat(changes(bench)).containsExactly("INSERT {id=5, v=a}");
        assertThat(bench.errors)
                .extracting(row -> row.getString("error_code") + " " + row.getString("error_field"))
                .containsExactly("key-change-incomplete v", "key-change-incomplete id", "bad-value was");
    }

    private Workbench succeed(String processor, Batch input) {
        return new Workbench(input).succeed(folder, processor);
    }

    private static List<String> changes(Workbench bench) {
        return bench.rows.stream()
                .map(row -> row.operation() + " " + row.toMap())
                .toList();
    }
}
