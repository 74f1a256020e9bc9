package io.stagecoach.stage.transform.relational;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.group.Group;
import io.stagecoach.stage.transform.relational.join.Diff;
import io.stagecoach.stage.transform.relational.join.Join;
import io.stagecoach.stage.transform.relational.order.Distinct;
import io.stagecoach.stage.transform.relational.order.Sort;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.StageTester;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StagesTest {
    @Test
    void lookupFindsTwoHobbies() {
        Outcome outcome = Users.lookup().run();
        assertThat(outcome.rows().get(0).keySet()).containsExactly("id", "name", "age", "type", "id_1", "hobby");
        assertThat(Users.values(outcome, "hobby"))
                .hasSize(11)
                .startsWith("打篮球", "踢足球")
                .filteredOn(Objects::isNull)
                .hasSize(9);
    }

    @Test
    void diffCarriesNewValuesAndThoseOfDeletedRows() {
        assertThat(Users.diff().run().rows().stream()
                        .map(row -> row.get("id") + " " + row.get("name") + " " + row.get("flag")))
                .containsExactlyInAnyOrder(
                        "1 小明 identical",
                        "3 小兰 identical",
                        "6 李四 identical",
                        "7 王五 identical",
                        "4 小爱2 changed",
                        "5 张三2 changed",
                        "8 赵六 deleted",
                        "9 xiao ai deleted",
                        "10 wang wu  deleted",
                        "11 小王,小七 deleted",
                        "12 小八,小九 deleted");
        assertThat(Users.values(Users.diff().option("fields", List.of("age")).run(), "flag"))
                .doesNotContain("changed");
    }

    @Test
    void diffDeletesEveryRowForAnEmptyInputOnlyIfToldTo() {
        StageTester empty = StageTester.of(Diff.class).side(Users.ALL).option("keys", List.of("id"));
        assertThat(empty.runExpectingFailure().message()).contains("the input has no rows", "allowEmpty");
        assertThat(Users.values(empty.option("allowEmpty", true).run(), "flag"))
                .hasSize(11)
                .containsOnly("deleted");
    }

    @Test
    void diffComparesJsonByValue() {
        Batch old = documents(Type.JSON, "{\"a\": 100, \"b\": [\"é\", null]}", "[1, 2]", "{\"a\": \"1\"}");
        for (Batch fresh : List.of(
                documents(Type.JSON, "{\"b\":[\"\\u00e9\",null],\"a\":1e2}", "[2,1]", "{\"a\":1}"),
                documents(Type.TEXT, " {\"a\":100.0,\"b\":[\"é\",null]}", "[1, 2", null),
                documents(
                        Type.ANY.fromJson(), row("b", Arrays.asList("é", null), "a", 100), List.of(1), row("a", 1)))) {
            Outcome outcome = StageTester.of(Diff.class)
                    .input(fresh)
                    .side(old)
                    .option("keys", List.of("id"))
                    .run();
            assertThat(Users.values(outcome, "flag")).containsExactly("identical", "changed", "changed");
        }
    }

    private static Batch documents(Type type, Object... values) {
        ColumnBuilder ids = new ColumnBuilder(Type.BIGINT);
        ColumnBuilder documents = new ColumnBuilder(type);
        for (Object value : values) {
            ids.addLong(ids.size());
            documents.add(value);
        }
        return Batch.of(
                Schema.of(Field.of("id", Type.BIGINT), Field.of("doc", type)),
                List.of(ids.build(), documents.build()),
                values.length);
    }

    @Test
    void joinsNeedNoSortedInput() {
        Map.of("inner", 6, "right", 6, "left", 11, "full", 11)
                .forEach((kind, rows) -> assertThat(
                                Users.join().option("kind", kind).run().rows())
                        .hasSize(rows));
        assertThat(Users.join().run().rows().get(2))
                .containsExactlyEntriesOf(row(
                        "id", 4L, "name", "小爱", "age", 93L, "type", 1L, "id_1", 4L, "name_1", "小爱2", "age_1", 93L,
                        "type_1", 1L));
    }

    @Test
    void averagesAreNotTruncated() {
        assertThat(Users.group().run().rows().stream().map(row -> row.values().toString()))
                .containsExactly("[1, 97, 90, 93.8571428571428571, 7]", "[2, 23, 22, 22.5, 2]", "[3, 23, 22, 22.5, 2]");
    }

    @Test
    void noRowsAreOneGroupOnlyWithoutKeys() {
        StageTester empty = StageTester.of(Group.class).option("aggregates", row("n", "count(*)", "total", "sum(age)"));
        assertThat(empty.run().rows()).containsExactly(row("n", 0L, "total", null));
        assertThat(empty.option("keys", List.of("type")).run().rows()).isEmpty();
    }

    @Test
    void textThatIsNoNumberIsAnErrorRow() {
        List<Map<String, Object>> rows = List.of(row("id", "01"), row("id", "one"), row("id", "3.0"));
        Outcome summed = StageTester.of(Group.class)
                .input(rows)
                .option("aggregates", Map.of("total", "sum(id)"))
                .run();
        Outcome joined = StageTester.of(Join.class)
                .input(rows)
                .side(Users.ALL)
                .option("keys", List.of("id"))
                .run();
        assertThat(Users.values(summed, "total")).containsExactly(new BigDecimal("4.0"));
        assertThat(Users.values(joined, "name")).containsExactly("小明", "小兰");
        for (Outcome outcome : List.of(summed, joined)) {
            assertThat(outcome.errors())
                    .singleElement()
                    .satisfies(error -> assertThat(error).containsEntry("id", "one"));
        }
    }

    @Test
    void mistakesAreNamed() {
        assertThat(Users.sort()
                        .option("keys", List.of("aeg desc"))
                        .runExpectingFailure()
                        .message())
                .contains("Did you mean \"age\"?");
        assertThat(Users.group()
                        .option("aggregates", Map.of("a", "medain(age)"))
                        .runExpectingFailure()
                        .message())
                .contains("Did you mean \"median\"?");
        assertThat(Users.group()
                        .option("aggregates", Map.of("a", "cum_sum(age)"))
                        .runExpectingFailure()
                        .message())
                .contains("allRows");
        assertThat(Users.lookup()
                        .option("defaults", Map.of("id", "none"))
                        .runExpectingFailure()
                        .message())
                .contains("the default of \"id\"");
        assertThat(StageTester.of(Join.class)
                        .input(row("id", true))
                        .side(Users.ALL)
                        .option("keys", List.of("id"))
                        .runExpectingFailure()
                        .message())
                .contains("holds booleans", "holds numbers");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 1 << 20})
    void severalRowsForAKeyFailADiff(long memory) {
        assertThat(Users.diff()
                        .option("keys", List.of("type"))
                        .option("memoryLimit", memory)
                        .runExpectingFailure()
                        .message())
                .contains("several rows for type = \"1\"");
    }

    @Test
    void changesPassALookupAndASortAndAreRefusedByTheRest() {
        Outcome outcome = Users.lookup()
                .input(Operation.UPDATE, row("id", 1, "age", 5))
                .option("fields", List.of("hobby"))
                .run();
        assertThat(outcome.operations()).endsWith(Operation.UPDATE);
        assertThat(outcome.rows()).endsWith(row("id", 1L, "age", 5L));
        assertThat(Users.sort().input(Operation.DELETE, row("age", 100)).run().operations())
                .startsWith(Operation.DELETE, Operation.INSERT);
        for (StageTester tester : List.of(Users.join(), Users.diff(), Users.group(), Users.distinct())) {
            assertThat(tester.input(Operation.DELETE, Users.ALL.get(0))
                            .runExpectingFailure()
                            .message())
                    .contains("updates or deletes");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 1 << 20})
    void fieldsAndTypesMayVaryBetweenBatches(long memory) {
        Function<Class<? extends Lifecycle>, StageTester> varied = stage -> StageTester.of(stage)
                .option("memoryLimit", memory)
                .input(
                        Row.of(row("k", 2, "a", "x")).batch(),
                        Row.of(row("b", true, "k", 1.5)).batch(),
                        Row.of(row("a", 7)).batch(),
                        Row.of(row("a", "x", "b", null, "k", new BigDecimal("2.00")))
                                .batch());
        assertThat(varied.apply(Sort.class).option("keys", List.of("k")).run().rows())
                .containsExactly(
                        row("k", 1.5, "b", true),
                        row("k", 2L, "a", "x"),
                        row("k", new BigDecimal("2.00"), "a", "x", "b", null),
                        row("a", 7L));
        assertThat(varied.apply(Distinct.class).run().rows()).hasSize(3);
        assertThat(varied.apply(Group.class)
                        .option("keys", List.of("k"))
                        .option("aggregates", row("n", "count(*)", "top", "max(a)"))
                        .run()
                        .rows())
                .containsExactlyInAnyOrder(
                        row("k", 2L, "n", 2L, "top", "x"),
                        row("k", 1.5, "n", 1L, "top", null),
                        row("k", null, "n", 1L, "top", 7L));
        Outcome joined = varied.apply(Join.class)
                .side(Row.of(row("id", "2", "v", 1)).batch())
                .side(Row.of(row("id", "9", "v", "z")).batch())
                .option("keys", Map.of("k", "id"))
                .option("kind", "full")
                .run();
        assertThat(Users.values(joined, "v")).containsExactlyInAnyOrder(1L, 1L, null, null, "z");
        assertThat(varied.apply(Sort.class)
                        .option("keys", List.of("kk"))
                        .runExpectingFailure()
                        .message())
                .contains("no field \"kk\"");
    }
}
