package io.stagecoach.jdbc.writing;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Tells of columns that get no field, as when one has vanished upstream. */
final class Gaps {
    private final Intake intake;
    private final Context context;
    private final Schema described;
    private final Set<String> vanished = new HashSet<>();
    private boolean inserted;

    Gaps(Intake intake, Context context) {
        this.intake = intake;
        this.context = context;
        this.described = intake.load().dataset().schema();
    }

    /** Looks at the fields that were described. */
    void check(Table table, FieldMapping mapping) {
        Operation operation = intake.config().operation().orElse(Operation.INSERT);
        if (operation == Operation.INSERT || operation == Operation.UPSERT) {
            if (intake.config().operation().equals(Optional.of(Operation.INSERT))
                    || intake.config().replace().isPresent()) {
                requireFields(table, mapping);
            }
            warn(table, mapping);
        }
    }

    /** Looks at each batch, before any of its rows is written. */
    void watch(Table table, Batch batch) {
        if (!intake.config().columns().isEmpty()) {
            Positions.requireWhole(batch, table);
            return;
        }
        if (!inserted && inserts(batch)) {
            inserted = true;
            FieldMapping mapping = intake.mapping(batch.schema(), table);
            if (described.isKnown()) {
                requireFields(
                        table, intake.mapping(described.with(batch.schema().fields()), table));
            } else {
                warn(table, mapping);
            }
        }
        if (described.isKnown() && batch.onlyInserts() && !intake.load().errorRows()) {
            for (Field field : described.fields()) {
                if (lacks(batch, field.name()) && vanished.add(field.name())) {
                    say("the field \"" + field.name() + "\" is missing from rows for " + table.name()
                            + ", so its column is left to its default");
                }
            }
        }
    }

    private boolean inserts(Batch batch) {
        Optional<Operation> fixed = intake.config().operation();
        return fixed.isPresent()
                ? fixed.get() == Operation.INSERT
                : batch.onlyInserts()
                        || IntStream.range(0, batch.size()).anyMatch(row -> batch.operation(row) == Operation.INSERT);
    }

    private static boolean lacks(Batch batch, String name) {
        int place = batch.schema().indexOf(name);
        if (place < 0 || batch.encoded().isPresent()) {
            return place < 0;
        }
        Column values = batch.column(place);
        return values.hasAbsent() && IntStream.range(0, values.size()).allMatch(values::isAbsent);
    }

    private void requireFields(Table table, FieldMapping mapping) {
        List<String> required = unfilled(table, mapping, false);
        if (!required.isEmpty() && !table.has(Table.Trait.TRIGGERS) && !table.has(Table.Trait.INSERT_ONLY)) {
            throw new StageException(
                            "field-missing",
                            noField(table, required) + " NOT NULL and no default. The fields are "
                                    + String.join(", ", mapping.schema().names()) + ".")
                    .atOption("table");
        }
    }

    private void warn(Table table, FieldMapping mapping) {
        List<String> nullable = unfilled(table, mapping, true);
        if (!nullable.isEmpty()) {
            say(noField(table, nullable) + " no default, so any row that is inserted holds NULL there");
        }
        List<String> required = unfilled(table, mapping, false);
        if (!required.isEmpty()) {
            say(noField(table, required) + " NOT NULL and no default, so rows can't be inserted without");
        }
    }

    private static String noField(Table table, List<String> columns) {
        boolean one = columns.size() == 1;
        return "the input has no field for " + (one ? "column \"" : "columns \"") + String.join("\", \"", columns)
                + "\" of " + table.name() + (one ? ", which has" : ", which have");
    }

    private static List<String> unfilled(Table table, FieldMapping mapping, boolean nullable) {
        // Only the error rows of changes have an operation.
        Set<String> filled = new HashSet<>(Set.of(ErrorFields.OPERATION));
        mapping.pairs().forEach(pair -> filled.add(pair.column().name()));
        List<String> names = new ArrayList<>();
        for (TableColumn column : table.columns()) {
            if (column.nullable() == nullable
                    && column.filling() == TableColumn.Filling.NONE
                    && !filled.contains(column.name())) {
                names.add(column.name());
            }
        }
        return names;
    }

    /** A writer that starts after an outage sees the same rows again. */
    private void say(String warning) {
        if (context.shared(warning).isEmpty()) {
            context.share(warning, "");
            context.logger().log(System.Logger.Level.WARNING, warning);
        }
    }
}
