package io.stagecoach.stage.transform.relational.key;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Columns;
import java.util.ArrayList;
import java.util.List;

/**
 * How one field counts in a key. A field that a row lacks counts as NULL.
 *
 * @param floating whether every value is known to be floating point
 */
public record KeyPart(boolean descending, boolean nullsFirst, boolean ignoreCase, boolean floating) {
    /** Ascending, with NULLs last. */
    public static final KeyPart PLAIN = new KeyPart(false, false, false, false);

    /** Keys that have a NULL written this way never equal those that are {@link #PLAIN}. */
    public static final KeyPart NULLS_FIRST = new KeyPart(false, true, false, false);

    private static final int LAST = 0xFF;

    /** This part, for a field that was described with the given type. */
    public KeyPart of(Type type) {
        return new KeyPart(descending, nullsFirst, ignoreCase, isFloating(type));
    }

    public static boolean isFloating(Type type) {
        return type.kind() == Type.Kind.DOUBLE || type.kind() == Type.Kind.FLOAT;
    }

    /** One key for each row, from one column for each part. */
    public static KeyBytes encode(List<KeyPart> parts, List<Column> columns, int rows) {
        KeyPart[] rules = parts.toArray(new KeyPart[0]);
        Column[] values = columns.toArray(new Column[0]);
        KeyWriter writer = new KeyWriter(new KeyBytes(rows));
        for (int row = 0; row < rows; row++) {
            for (int part = 0; part < rules.length; part++) {
                rules[part].write(values[part], row, writer);
            }
            writer.out.endKey();
        }
        return writer.out;
    }

    /** One key for each row, from the named fields. */
    public static KeyBytes encode(List<KeyPart> parts, List<String> fields, Batch batch) {
        List<Column> columns = new ArrayList<>();
        for (String field : fields) {
            columns.add(Columns.named(batch, field));
        }
        return encode(parts, columns, batch.size());
    }

    /** Keys that stay the same when columns of NULLs are added to the end of the list. */
    public static KeyBytes encodeSparse(List<Column> columns, int rows) {
        KeyWriter writer = new KeyWriter(new KeyBytes(rows));
        for (int row = 0; row < rows; row++) {
            for (int place = 0; place < columns.size(); place++) {
                if (!columns.get(place).isNull(row)) {
                    writer.numbers.integer(place);
                    writer.cell(columns.get(place), row);
                }
            }
            writer.out.put(0);
            writer.out.endKey();
        }
        return writer.out;
    }

    private void write(Column column, int row, KeyWriter writer) {
        KeyBytes out = writer.out;
        if (column.isNull(row)) {
            out.put(nullsFirst ? 0 : LAST);
            return;
        }
        int start = out.length;
        if (floating) {
            writer.numbers.bits(floatingValue(column, row));
        } else if (ignoreCase) {
            writer.foldedCell(column, row);
        } else {
            writer.cell(column, row);
        }
        for (int at = start; descending && at < out.length; at++) {
            out.bytes[at] = (byte) ~out.bytes[at];
        }
    }

    private static double floatingValue(Column column, int row) {
        return column.isPacked(row) && isFloating(column.type())
                ? Double.longBitsToDouble(column.packed(row))
                : Double.parseDouble(String.valueOf(column.get(row)));
    }
}
