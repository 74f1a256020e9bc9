package io.stagecoach.stage.script;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.RowWriter;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds what a script emits for one row until it has finished with that row, so that an exception leaves no half rows. */
public final class PendingRows implements BatchMaker, RowWriter {
    private final Context context;
    private final Map<String, Field> declared;
    private final List<Step> steps = new ArrayList<>();
    private boolean hasRow;

    private sealed interface Step {}

    private record Add(@Nullable Row row) implements Step {}

    private record Put(String field, @Nullable Object value) implements Step {}

    private record Remove(String field) implements Step {}

    private record Mark(Operation operation) implements Step {}

    private record Reject(Row row, String code, @Nullable String field, String message) implements Step {}

    PendingRows(Context context, List<Field> fields) {
        this.context = context;
        this.declared = DeclaredFields.typed(fields);
    }

    @Override
    public RowWriter add() {
        return start(null);
    }

    @Override
    public RowWriter add(Row row) {
        return start(Objects.requireNonNull(row));
    }

    @Override
    public void add(Batch batch) {
        batch.forEach(this::add);
    }

    @Override
    public BatchMaker to(String output) {
        if (!output.equals(MAIN)) {
            throw new StageException(ScriptText.ERROR, "a script has no output \"" + output + "\"");
        }
        return this;
    }

    @Override
    public void noMoreData() {}

    @Override
    public RowWriter set(String field, boolean value) {
        return set(field, (Object) value);
    }

    @Override
    public RowWriter set(String field, long value) {
        return set(field, (Object) value);
    }

    @Override
    public RowWriter set(String field, double value) {
        return set(field, (Object) value);
    }

    @Override
    @SuppressWarnings("JavaUtilDate")
    public RowWriter set(String field, @Nullable Object value) {
        Object given = value instanceof Date date ? Instant.ofEpochMilli(date.getTime()) : value;
        Field typed = declared.get(Objects.requireNonNull(field));
        try {
            return change(new Put(
                    field,
                    typed != null
                            ? DeclaredFields.convert(given, typed, context.conversion())
                            : given == null ? null : context.conversion().convert(given, Type.ANY)));
        } catch (ValueException e) {
            throw new ValueException("field \"" + field + "\" can't be set: " + e.getMessage());
        }
    }

    @Override
    public RowWriter setAll(Row other) {
        other.toMap().forEach(this::set);
        return this;
    }

    @Override
    public RowWriter remove(String field) {
        return change(new Remove(field));
    }

    @Override
    public RowWriter operation(Operation operation) {
        return change(new Mark(Objects.requireNonNull(operation)));
    }

    /** Sends a row to the stage's {@code errors} output. */
    public void reject(Row row, String code, @Nullable String field, String message) {
        steps.add(new Reject(row, code, field, message));
        hasRow = false;
    }

    /** Hands on all that was emitted since the last time. */
    void flush(BatchMaker out) {
        RowWriter row = this;
        for (Step step : steps) {
            if (step instanceof Add add) {
                row = add.row() == null ? out.add() : out.add(add.row());
            } else if (step instanceof Put put) {
                row.set(put.field(), put.value());
            } else if (step instanceof Remove remove) {
                row.remove(remove.field());
            } else if (step instanceof Mark mark) {
                row.operation(mark.operation());
            } else if (step instanceof Reject reject) {
                context.reject(reject.row(), reject.code(), reject.field(), reject.message());
            }
        }
        discard();
    }

    void discard() {
        steps.clear();
        hasRow = false;
    }

    private RowWriter start(@Nullable Row row) {
        steps.add(new Add(row));
        hasRow = true;
        return this;
    }

    private RowWriter change(Step step) {
        if (!hasRow) {
            throw new IllegalStateException("add a row before setting its fields");
        }
        steps.add(step);
        return this;
    }
}
