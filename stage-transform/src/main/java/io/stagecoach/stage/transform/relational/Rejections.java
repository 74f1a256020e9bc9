package io.stagecoach.stage.transform.relational;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Row;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;

/** Converts columns of one batch, and rejects each row that has a value which does not convert. */
public final class Rejections {
    private static final int MAX_SHOWN = 40;

    private final Batch batch;
    private final Context context;
    private final boolean[] rejected;

    public Rejections(Batch batch, Context context) {
        this.batch = batch;
        this.context = context;
        this.rejected = new boolean[batch.size()];
    }

    public Column convert(String field, Type type) {
        Column column = Columns.named(batch, field);
        return context.conversion().convert(column, type, (row, reason) -> {
            if (!rejected[row]) {
                rejected[row] = true;
                context.reject(
                        batch.row(row), ValueException.CODE, field, complaint(batch.row(row), field, type, reason));
            }
        });
    }

    /** The rows that were not rejected. */
    public int[] kept() {
        return Columns.rowsWhere(rejected.length, row -> !rejected[row]);
    }

    public static String complaint(Row row, String field, Type type, String reason) {
        return "field \"" + field + "\" holds " + shown(row, field) + ", which can't be read as " + type + ": "
                + reason;
    }

    /** A value as a message shows it. */
    public static String shown(Row row, String field) {
        String text = row.has(field) ? row.getString(field) : null;
        if (text == null) {
            return "NULL";
        }
        return text.length() > MAX_SHOWN ? "a long value" : '"' + text + '"';
    }
}
