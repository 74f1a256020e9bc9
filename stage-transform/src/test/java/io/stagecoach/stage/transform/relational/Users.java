package io.stagecoach.stage.transform.relational;

import static io.stagecoach.testkit.StageTester.row;

import io.stagecoach.stage.transform.relational.group.Group;
import io.stagecoach.stage.transform.relational.join.Diff;
import io.stagecoach.stage.transform.relational.join.Join;
import io.stagecoach.stage.transform.relational.join.Lookup;
import io.stagecoach.stage.transform.relational.order.Distinct;
import io.stagecoach.stage.transform.relational.order.Sort;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.StageTester;
import java.util.List;
import java.util.Map;

/** The tables with which Kettle's users tried these steps. */
final class Users {
    static final List<Map<String, Object>> ALL = List.of(
            user(1, "小明", 90, 1),
            user(3, "小兰", 92, 1),
            user(4, "小爱", 93, 1),
            user(5, "张三", 94, 1),
            user(6, "李四", 95, 1),
            user(7, "王五", 96, 1),
            user(8, "赵六", 97, 1),
            user(9, "xiao ai", 22, 2),
            user(10, "wang wu ", 23, 2),
            user(11, "小王,小七", 22, 3),
            user(12, "小八,小九", 23, 3));

    /** Not in the order of their ids. */
    static final List<Map<String, Object>> LATER =
            List.of(ALL.get(5), user(5, "张三2", 94, 1), ALL.get(0), ALL.get(4), user(4, "小爱2", 93, 1), ALL.get(1));

    static final List<Map<String, Object>> HOBBIES =
            List.of(row("id", 1, "name", "小明", "hobby", "打篮球"), row("id", 2, "name", "小兰", "hobby", "踢足球"));

    private Users() {}

    private static Map<String, Object> user(long id, String name, long age, long type) {
        return row("id", id, "name", name, "age", age, "type", type);
    }

    static StageTester lookup() {
        return StageTester.of(Lookup.class).input(ALL).side(HOBBIES).option("keys", List.of("name"));
    }

    static StageTester diff() {
        return StageTester.of(Diff.class).input(LATER).side(ALL).option("keys", List.of("id"));
    }

    static StageTester join() {
        return StageTester.of(Join.class).input(ALL).side(LATER).option("keys", List.of("id"));
    }

    static StageTester group() {
        return StageTester.of(Group.class)
                .input(ALL)
                .option("keys", List.of("type"))
                .option(
                        "aggregates",
                        row("oldest", "max(age)", "youngest", "min(age)", "mean", "average(age)", "n", "count(age)"));
    }

    static StageTester sort() {
        return StageTester.of(Sort.class).input(ALL).option("keys", List.of("age desc"));
    }

    static StageTester distinct() {
        return StageTester.of(Distinct.class).input(ALL).option("keys", List.of("age"));
    }

    /** One field of each row. */
    static List<Object> values(Outcome outcome, String field) {
        return outcome.rows().stream().map(row -> row.get(field)).toList();
    }
}
