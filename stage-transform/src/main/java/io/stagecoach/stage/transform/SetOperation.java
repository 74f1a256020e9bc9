package io.stagecoach.stage.transform;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.ErrorOperation;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.stage.transform.columns.NamedField;
import io.stagecoach.stage.transform.relational.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes each row an insert, update, delete or upsert, as one of its fields says. */
@Stage(name = "set-operation")
public final class SetOperation implements Processor {
    /**
     * @param field the field that holds a code from 1 to 4, an operation's name or letter, or a flag of {@code diff};
     *     it is dropped
     * @param keyBefore for each field of the key, the field that holds its value before the change; those are dropped,
     *     and an update that changes the key becomes a delete and an insert
     */
    public record Config(String field, Map<String, String> keyBefore) {
        public Config {
            Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            names.add(field);
            keyBefore.forEach((key, before) -> {
                if (!names.add(key) || !names.add(before)) {
                    throw new IllegalArgumentException("`field` and `keyBefore` must name each field only once");
                }
            });
        }
    }

    private final Config config;
    private final Context context;
    private final List<NamedField> oldKeys;

    public SetOperation(Config config, Context context) {
        this.config = config;
        this.context = context;
        oldKeys = config.keyBefore().values().stream()
                .map(name -> new NamedField(name, "keyBefore"))
                .toList();
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        Schema schema = inputs.main().schema();
        if (!schema.isKnown()) {
            return schema;
        }
        if (ErrorFields.areIn(schema)) {
            return withoutOwnFields(schema);
        }
        Names.require(schema, config.field(), Names.MAIN, "field");
        config.keyBefore().forEach((key, before) -> {
            Names.require(schema, key, Names.MAIN, "keyBefore");
            Names.require(schema, before, Names.MAIN, "keyBefore");
        });
        return withoutOwnFields(schema);
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        @Nullable Operation[] operations = OperationField.read(batch, config.field(), context);
        if (!oldKeys.isEmpty()
                && !ErrorFields.areIn(batch.schema())
                && Arrays.asList(operations).contains(Operation.UPDATE)) {
            oldKeys.forEach(field -> field.expectIn(batch, context));
        }
        Batch changes = config.keyBefore().isEmpty()
                ? marked(batch, operations)
                : new KeyChanges(batch, config.keyBefore(), context).marked(operations);
        if (ErrorFields.areIn(changes.schema())) {
            changes = ErrorOperation.rejoin(changes);
        }
        Schema schema = withoutOwnFields(changes.schema());
        List<Column> columns = new ArrayList<>(schema.size());
        for (Field field : schema.fields()) {
            columns.add(changes.column(changes.schema().indexOf(field.name())));
        }
        out.add(changes.withColumns(schema, columns));
    }

    /** The rows that have an operation, each with it. */
    private static Batch marked(Batch batch, @Nullable Operation[] operations) {
        int[] rows = new int[batch.size()];
        List<Operation> kept = new ArrayList<>(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            Operation operation = operations[row];
            if (operation != null) {
                rows[kept.size()] = row;
                kept.add(operation);
            }
        }
        return (kept.size() == batch.size() ? batch : batch.select(Arrays.copyOf(rows, kept.size())))
                .withOperations(kept);
    }

    /** What is left of a key that loses a field identifies no row, so that key is dropped whole. */
    private Schema withoutOwnFields(Schema schema) {
        List<Field> fields = new ArrayList<>(schema.fields());
        Stream.concat(Stream.of(config.field()), config.keyBefore().values().stream())
                .mapToInt(schema::indexOf)
                .filter(index -> index >= 0)
                .forEach(index -> fields.remove(schema.field(index)));
        Schema rest = Schema.of(fields);
        return rest.names().containsAll(schema.key()) ? rest.withKey(schema.key()) : rest;
    }
}
