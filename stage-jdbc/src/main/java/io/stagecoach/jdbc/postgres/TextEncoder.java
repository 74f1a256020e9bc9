package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.jdbc.dialect.Rows;

/** Writes rows in COPY's text format. */
final class TextEncoder implements RowEncoder {
    private static final byte[] NULL = {'\\', 'N'};

    private final Column[] columns;
    private final CopyBuffer value = new CopyBuffer(256);

    TextEncoder(Rows rows, Conversion conversion) {
        columns = TextValues.of(rows, conversion);
    }

    @Override
    public void encode(int row, CopyBuffer out) {
        for (int index = 0; index < columns.length; index++) {
            if (columns[index].isNull(row)) {
                out.putBytes(NULL);
            } else {
                value.clear();
                value.putBytes(columns[index], row);
                escape(value.array(), value.size(), out);
            }
            out.putByte(index + 1 < columns.length ? '\t' : '\n');
        }
    }

    private static void escape(byte[] text, int length, CopyBuffer out) {
        for (int index = 0; index < length; index++) {
            byte next = text[index];
            if (next == '\\' || next == '\t' || next == '\n' || next == '\r') {
                out.putByte('\\');
                out.putByte(next == '\t' ? 't' : next == '\n' ? 'n' : next == '\r' ? 'r' : next);
            } else {
                out.putByte(next);
            }
        }
    }
}
