package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Column;
import io.stagecoach.api.EncodedRows;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.util.List;

/** Rows as a binary COPY delivered them. Bound for columns of the same types, they are never decoded. */
final class CopyRows implements EncodedRows, RowEncoder {
    private final Schema schema;
    private final byte[] bytes;
    private final int[] starts;

    /** @param starts where each row starts, and then where the last one ends */
    CopyRows(Schema schema, byte[] bytes, int[] starts) {
        this.schema = schema;
        this.bytes = bytes;
        this.starts = starts;
    }

    /** Whether the columns, one for each field, take every value that the fields can hold, in the very same bytes. */
    boolean fit(List<TableColumn> columns) {
        boolean fit = columns.size() == schema.size();
        for (int index = 0; fit && index < columns.size(); index++) {
            Field field = schema.field(index);
            TableColumn column = columns.get(index);
            fit = field.type().equals(column.type())
                    && (column.nullable() || !field.nullable())
                    && PostgresTypes.hasBinaryForm(column)
                    && !PostgresTypes.readAsText(field.type());
        }
        return fit;
    }

    @Override
    public long byteSize() {
        return bytes.length + (long) Integer.BYTES * starts.length;
    }

    @Override
    public List<Column> decode() {
        CopyDecoder decoder = new CopyDecoder(schema, starts.length - 1);
        for (int row = 0; row < starts.length - 1; row++) {
            if (decoder.decode(bytes, starts[row] + Short.BYTES) != starts[row + 1]) {
                throw new IllegalStateException("the server sent a row that is not in the form of a binary COPY");
            }
        }
        return decoder.columns();
    }

    @Override
    public void encode(int row, CopyBuffer out) {
        out.putBytes(bytes, starts[row], starts[row + 1]);
    }
}
