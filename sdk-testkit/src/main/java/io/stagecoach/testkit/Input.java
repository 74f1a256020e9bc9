package io.stagecoach.testkit;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows that a test gives a stage. Maps that follow each other make one batch, whose types are inferred. */
final class Input {
    private final List<Batch> batches = new ArrayList<>();
    private final List<Map<String, @Nullable Object>> maps = new ArrayList<>();
    private final List<Operation> operations = new ArrayList<>();
    private boolean used;

    void add(Operation operation, List<? extends Map<String, ?>> rows) {
        forgetIfUsed();
        for (Map<String, ?> row : rows) {
            maps.add(new LinkedHashMap<>(row));
            operations.add(operation);
        }
    }

    void add(Batch batch) {
        forgetIfUsed();
        pack();
        batches.add(batch);
    }

    /** The batches for a run. They stay for the next one, unless rows are added. */
    List<Batch> take() {
        pack();
        used = true;
        return List.copyOf(batches);
    }

    private void forgetIfUsed() {
        if (used) {
            batches.clear();
            used = false;
        }
    }

    private void pack() {
        if (maps.isEmpty()) {
            return;
        }
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (String name :
                maps.stream().flatMap(row -> row.keySet().stream()).distinct().toList()) {
            ColumnBuilder values = ColumnBuilder.inferring();
            for (Map<String, @Nullable Object> row : maps) {
                if (row.containsKey(name)) {
                    values.add(row.get(name));
                } else {
                    values.addAbsent();
                }
            }
            fields.add(Field.of(name, values.type()));
            columns.add(values.build());
        }
        batches.add(Batch.of(Schema.of(fields), columns, maps.size()).withOperations(operations));
        maps.clear();
        operations.clear();
    }
}
