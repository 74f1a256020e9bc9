package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Field;
import io.stagecoach.api.PortableRows;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rows as a binary COPY delivered them. Bound for columns of the same types, they are never decoded. */
public final class CopyRows implements PortableRows, RowEncoder {
    private static final String MALFORMED = "the server sent a row that is not in the form of a binary COPY";

    private final Schema schema;
    private final byte[] bytes;
    private final int[] starts;

    /** @param starts where each row starts, and then where the last one ends */
    CopyRows(Schema schema, byte[] bytes, int[] starts) {
        this.schema = schema;
        this.bytes = bytes;
        this.starts = starts;
    }

    /** Takes what {@link #writeTo} put. */
    public CopyRows(Schema schema, ByteBuffer in) {
        this.schema = schema;
        this.starts = new int[in.getInt()];
        in.asIntBuffer().get(starts);
        this.bytes = new byte[starts[starts.length - 1]];
        in.position(in.position() + Integer.BYTES * starts.length).get(bytes);
    }

    @Override
    public int portableSize() {
        return Integer.BYTES * (1 + starts.length) + starts[starts.length - 1];
    }

    @Override
    public void writeTo(ByteBuffer out) {
        out.putInt(starts.length).asIntBuffer().put(starts);
        out.position(out.position() + Integer.BYTES * starts.length).put(bytes, 0, starts[starts.length - 1]);
    }

    /** A batch of the rows in a buffer, which may then be used again; null if there are none. */
    static @Nullable Batch batch(Schema schema, CopyBuffer buffer, int[] starts, int rows) {
        if (rows == 0) {
            return null;
        }
        byte[] bytes = Arrays.copyOf(buffer.array(), buffer.size());
        return Batch.of(schema, new CopyRows(schema, bytes, Arrays.copyOf(starts, rows + 1)), rows);
    }

    /** Whether the columns, one for each field, take every value of these rows, in the very same bytes. */
    boolean fit(List<TableColumn> columns) {
        boolean fit = columns.size() == schema.size();
        for (int index = 0; fit && index < columns.size(); index++) {
            Field field = schema.field(index);
            TableColumn column = columns.get(index);
            fit = field.type().equals(column.type()) && hasFormOf(column, index);
        }
        for (int index = 0; fit && index < columns.size(); index++) {
            fit = columns.get(index).nullable() || !schema.field(index).nullable() || !holdsNull(index);
        }
        return fit;
    }

    private boolean hasFormOf(TableColumn column, int field) {
        Type type = column.type();
        if (BinaryArray.cast(type).isPresent()) {
            return column.declared().equals(type.databaseName());
        }
        return PostgresTypes.hasBinaryForm(column)
                && (type.kind() != Type.Kind.JSON
                        || hasJsonForm(field, column.declared().equals("jsonb")));
    }

    /** A field's values all have the form of its first. */
    private boolean hasJsonForm(int field, boolean jsonb) {
        for (int row = 0; row < starts.length - 1; row++) {
            int position = positionOf(row, field);
            if (CopyBuffer.intAt(bytes, position) >= 0) {
                return CopyDecoder.isJsonb(bytes, position + Integer.BYTES) == jsonb;
            }
        }
        return true;
    }

    private boolean holdsNull(int field) {
        for (int row = 0; row < starts.length - 1; row++) {
            if (CopyBuffer.intAt(bytes, positionOf(row, field)) < 0) {
                return true;
            }
        }
        return false;
    }

    private int positionOf(int row, int field) {
        int position = starts[row] + Short.BYTES;
        for (int skipped = 0; skipped < field; skipped++) {
            position = after(position);
        }
        return position;
    }

    private int after(int field) {
        return field + Integer.BYTES + Math.max(0, CopyBuffer.intAt(bytes, field));
    }

    /** Decodes one field alone. */
    public Column column(int field) {
        CopyDecoder decoder = new CopyDecoder(Schema.of(schema.field(field)), starts.length - 1);
        for (int row = 0; row < starts.length - 1; row++) {
            decoder.decode(bytes, positionOf(row, field));
        }
        return decoder.columns().get(0);
    }

    @Override
    public Optional<Column> decodeAlone(int field) {
        return Optional.of(column(field));
    }

    /** The same rows, each followed by the values of one of the trailing ones. */
    CopyRows before(Rows trailing) {
        return joined(trailing, false);
    }

    /** The same rows, each after the values of one of the leading ones. */
    public CopyRows behind(Rows leading) {
        return joined(leading, true);
    }

    private CopyRows joined(Rows added, boolean leading) {
        List<Field> fields = new ArrayList<>(schema.fields());
        int place = leading ? 0 : fields.size();
        for (TableColumn column : added.columns()) {
            // No column's name holds a NUL, so these clash with none.
            fields.add(place++, Field.of("\0" + fields.size(), column.type()));
        }
        BinaryEncoder encoder = new BinaryEncoder(added);
        long room = added.values().stream()
                .mapToLong(values -> values.byteSize() + (long) Integer.BYTES * values.size())
                .sum();
        CopyBuffer out = new CopyBuffer(Math.toIntExact(starts[starts.length - 1] + room));
        int[] longer = new int[starts.length];
        for (int row = 0; row < starts.length - 1; row++) {
            out.putShort(fields.size());
            if (leading) {
                encoder.encodeValues(row, out);
            }
            out.putBytes(bytes, starts[row] + Short.BYTES, starts[row + 1]);
            if (!leading) {
                encoder.encodeValues(row, out);
            }
            longer[row + 1] = out.size();
        }
        return new CopyRows(Schema.of(fields), out.array(), longer);
    }

    @Override
    public long byteSize() {
        return bytes.length + (long) Integer.BYTES * starts.length;
    }

    @Override
    public List<Column> decode() {
        CopyDecoder decoder = new CopyDecoder(schema, starts.length - 1);
        try {
            for (int row = 0; row < starts.length - 1; row++) {
                if (decoder.decode(bytes, starts[row] + Short.BYTES) != starts[row + 1]) {
                    throw new IllegalStateException(MALFORMED);
                }
            }
        } catch (IndexOutOfBoundsException | ArithmeticException e) {
            throw new IllegalStateException(MALFORMED, e);
        }
        return decoder.columns();
    }

    @Override
    public void encode(int row, CopyBuffer out) {
        out.putBytes(bytes, starts[row], starts[row + 1]);
    }
}
