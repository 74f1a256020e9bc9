package io.stagecoach.jdbc.writing;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Field;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Load;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.naming.Suggestion;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** What a target's options make of the rows of one load: their columns, their key and their operations. */
public record Intake(TargetConfig config, Load load) {
    public static String word(Operation operation) {
        return operation.name().toLowerCase(Locale.ROOT);
    }

    public boolean inBulk() {
        return config.mode() == TargetConfig.Mode.BATCH;
    }

    /** The fields under the names of their columns, with the input's key or else the one that `keys` gives. */
    Schema renamed(Schema schema) {
        Keys keys = config.keys().orElse(null);
        if (keys == null || !schema.isKnown()) {
            return schema;
        }
        List<Field> fields = new ArrayList<>(schema.fields());
        List<String> key = new ArrayList<>();
        for (int index = 0; index < keys.own().size(); index++) {
            int place = schema.indexOf(keys.own().get(index));
            if (place >= 0 && !keys.own().get(index).equals(keys.other().get(index))) {
                Field field = fields.get(place);
                fields.set(place, field.withName(keys.other().get(index)));
            }
            if (place >= 0) {
                key.add(fields.get(place).name());
            }
        }
        return Schema.of(fields).withKey(key);
    }

    private Schema placed(Schema schema, Table table) {
        return config.columns().isEmpty() || !schema.isKnown()
                ? renamed(schema)
                : Positions.rename(schema, config.columns(), table);
    }

    public FieldMapping mapping(Schema schema, Table table) {
        boolean deletes = config.operation().equals(Optional.of(Operation.DELETE));
        return new FieldMapping(
                placed(schema, table),
                table,
                deletes ? TargetConfig.NewFields.IGNORE : config.newFields(),
                load.errorRows());
    }

    /** The columns by which a change finds its rows: `keys`, else the table's primary key, else the input's. */
    public List<String> keys(Table table) {
        if (config.keys().isEmpty() && !table.key().isEmpty()) {
            return table.key();
        }
        Schema columns = table.schema();
        List<String> keys = new ArrayList<>();
        for (String name :
                config.keys().map(Keys::other).orElse(load.dataset().schema().key())) {
            int place = columns.indexOf(name);
            if (place >= 0) {
                keys.add(columns.field(place).name());
            } else if (config.keys().isEmpty()) {
                return List.of();
            } else {
                throw new StageException(
                                "column-missing",
                                table.name() + " has no column \"" + name + "\"."
                                        + Suggestion.among(name, columns.names()))
                        .atOption("keys");
            }
        }
        return keys;
    }

    /** Fails before any row is read if no change could find its row. */
    void check(Table table) {
        List<String> keys = keys(table);
        Positions.namesOf(config.columns(), table);
        Operation fixed = config.operation().orElse(Operation.INSERT);
        if (fixed == Operation.INSERT) {
            return;
        }
        requireKeys(table, fixed);
        Schema fields = placed(load.dataset().schema(), table);
        for (String key : keys) {
            if (fields.isKnown() && fields.indexOf(key) < 0) {
                throw new StageException(
                                "key-missing",
                                "the key column \"" + key + "\" of " + table.name() + " is not among the fields "
                                        + load.dataset().schema().names() + ". Name the key in `keys`.")
                        .atOption(config.keys().isPresent() ? "keys" : "operation");
            }
        }
    }

    /** What to do with each row; nothing if all are inserts. An error row is inserted, whatever it was to do. */
    public List<Operation> operations(Batch batch, Table table) {
        Operation fixed = config.operation().orElse(load.errorRows() || batch.onlyInserts() ? Operation.INSERT : null);
        if (fixed == Operation.INSERT) {
            return List.of();
        }
        // A delete that became an update or upsert would keep the row that its source has dropped, and a new key that
        // became an update would find no row.
        List<Operation> operations = IntStream.range(0, batch.size())
                .mapToObj(row -> fixed == null || (tellsDeletesApart() && keepsItsOwn(batch, row, fixed))
                        ? batch.operation(row)
                        : fixed)
                .toList();
        operations.stream()
                .filter(operation -> operation != Operation.INSERT)
                .findFirst()
                .ifPresent(change -> {
                    if (config.replace().isPresent()) {
                        throw new StageException(
                                "replace-changes",
                                "`replace` takes only inserts, and a row has the operation " + word(change) + ".");
                    }
                    requireKeys(table, change);
                });
        return operations;
    }

    private static boolean keepsItsOwn(Batch batch, int row, Operation fixed) {
        return batch.operation(row) == Operation.DELETE || (fixed == Operation.UPDATE && batch.hasNewKey(row));
    }

    /** Whether a row that is a delete is treated otherwise than one that is not. */
    public boolean tellsDeletesApart() {
        Operation fixed = config.operation().orElse(Operation.UPSERT);
        return !load.errorRows() && (fixed == Operation.UPDATE || fixed == Operation.UPSERT);
    }

    private void requireKeys(Table table, Operation change) {
        if (keys(table).isEmpty()) {
            throw new StageException(
                            "key-missing",
                            "to " + word(change) + " rows, the stage needs a key, and neither " + table.name()
                                    + " nor the input has one. Name its columns in `keys`, or set `operation: insert` to add every row.")
                    .atOption("operation");
        }
    }
}
