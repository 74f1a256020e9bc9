package io.stagecoach.stage.transform.relational.spill;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import io.stagecoach.stage.transform.relational.Union;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbered batches in memory, from which any rows can be gathered into a new one. Their fields may differ. */
public final class Shelf {
    private final List<Batch> batches = new ArrayList<>();
    private final Union union = new Union();
    private final Map<String, @Nullable Column[]> columns = new HashMap<>();
    private int[] rowBytes = new int[8];
    private long bytes;
    private boolean onlyInserts = true;

    /** Adds a batch, and returns its number. */
    public int add(Batch batch) {
        int number = batches.size();
        if (number == rowBytes.length) {
            rowBytes = Arrays.copyOf(rowBytes, 2 * number);
            columns.replaceAll((name, sources) -> Arrays.copyOf(sources, 2 * number));
        }
        batches.add(batch);
        union.add(batch);
        for (int index = 0; index < batch.schema().size(); index++) {
            columns.computeIfAbsent(batch.schema().field(index).name(), name -> new Column[rowBytes.length])[number] =
                    batch.column(index);
        }
        rowBytes[number] = (int) (batch.byteSize() / Math.max(1, batch.size()));
        bytes += batch.byteSize();
        onlyInserts &= batch.onlyInserts();
        return number;
    }

    public int size() {
        return batches.size();
    }

    public Batch batch(int number) {
        return batches.get(number);
    }

    long byteSize() {
        return bytes;
    }

    /** About how much memory one row from each of the given batches takes. */
    public long byteSize(int[] from) {
        long sum = 0;
        for (int number : from) {
            sum += number < 0 ? 0 : rowBytes[number];
        }
        return sum;
    }

    int rowBytes(int number) {
        return rowBytes[number];
    }

    /** The given rows of the given batches; a row of NULLs where the batch's number is negative. */
    public Batch gather(int[] from, int[] rows) {
        Schema schema = union.schema().isKnown() ? union.schema() : Schema.of();
        List<Column> gathered = new ArrayList<>(schema.size());
        for (Field field : schema.fields()) {
            gathered.add(Column.gather(field.type(), Objects.requireNonNull(columns.get(field.name())), from, rows));
        }
        Batch batch = Batch.of(schema, gathered, rows.length);
        if (onlyInserts) {
            return batch;
        }
        List<Operation> operations = new ArrayList<>(rows.length);
        for (int index = 0; index < rows.length; index++) {
            operations.add(
                    from[index] < 0
                            ? Operation.INSERT
                            : batches.get(from[index]).operation(rows[index]));
        }
        return batch.withOperations(operations);
    }
}
