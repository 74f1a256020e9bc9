package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.Dialect;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a query with bound values, which COPY can't take. Each row comes as one record in binary form. Without the ids
 * of its types that is a row of binary COPY, so both ways of reading give the same values.
 */
final class RecordReader implements RowReader {
    private static final int FETCH = 1024;

    private final Schema schema;
    private final ResultSet result;
    private final CopyBuffer buffer = new CopyBuffer(1 << 12);

    RecordReader(String query, Dialect.Preparer preparer, Schema schema, SqlSyntax syntax) throws SQLException {
        this.schema = schema;
        PreparedStatement statement = preparer.prepare("SELECT pg_catalog.record_send(ROW("
                + BinaryReader.casts(schema, syntax) + ")) FROM (" + query + ") q");
        statement.setFetchSize(FETCH);
        this.result = statement.executeQuery();
    }

    @Override
    public @Nullable Batch read(int batchSize) throws SQLException {
        int[] starts = new int[Math.min(batchSize, FETCH) + 1];
        int rows = 0;
        buffer.clear();
        while (rows < starts.length - 1 && buffer.size() < Batch.FULL_BYTES && result.next()) {
            add(ByteBuffer.wrap(result.getBytes(1)));
            starts[++rows] = buffer.size();
        }
        return CopyRows.batch(schema, buffer, starts, rows);
    }

    @SuppressWarnings("ByteBufferBackingArray")
    private void add(ByteBuffer record) {
        buffer.putShort(record.getInt());
        while (record.hasRemaining()) {
            int start = record.position() + Integer.BYTES;
            int end = start + Integer.BYTES + Math.max(0, record.getInt(start));
            buffer.putBytes(record.array(), start, end);
            record.position(end);
        }
    }
}
