package io.stagecoach.stage.transform.expression;

import static io.stagecoach.testkit.StageTester.row;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Template;
import io.stagecoach.stage.transform.columns.Faults;
import io.stagecoach.stage.transform.fields.Compute;
import io.stagecoach.testkit.StageTester;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Evaluates expressions through the compute stage. */
final class Bench {
    private Bench() {}

    static Map<String, Object> sample() {
        return row(
                "n",
                7,
                "price",
                new BigDecimal("19.90"),
                "ratio",
                0.5,
                "s",
                "a😀小b",
                "digits",
                "42",
                "nothing",
                null,
                "d",
                LocalDate.of(2024, 1, 31),
                "t",
                LocalDateTime.of(2024, 3, 30, 13, 45, 10),
                "z",
                Instant.parse("2024-03-30T23:30:00Z"),
                "first name",
                "Ann",
                "姓名",
                "小明");
    }

    static StageTester compute(Map<String, String> fields) {
        return StageTester.of(Compute.class).option("fields", fields);
    }

    /** A formula over no fields, with the least context that it needs. */
    static Object constant(Template template) {
        Context context = (Context) java.lang.reflect.Proxy.newProxyInstance(
                Context.class.getClassLoader(),
                new Class<?>[] {Context.class},
                (proxy, method, arguments) ->
                        method.getName().equals("conversion") ? new Conversion(Optional.empty()) : Optional.empty());
        return new Formula(template, "where", "where", false, Schema.of(), context)
                .evaluate(Batch.of(Schema.of(), List.of(), 1), new Faults(1))
                .get(0);
    }
}
