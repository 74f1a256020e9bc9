package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import java.sql.SQLException;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Makes batches of rows that arrive one by one, in the form of a binary COPY. */
public abstract class BinaryReader implements RowReader {
    private final Schema schema;
    private final CopyBuffer buffer = new CopyBuffer(1 << 12);
    private boolean ended;

    protected BinaryReader(Schema schema) {
        this.schema = schema;
    }

    /** Binary rows do not name their types, so the casts also keep a column that was just altered from being misread. */
    public static Sql inWireTypes(Sql query, Schema schema, SqlSyntax syntax) {
        // The query's own names may repeat.
        return query.within(
                "SELECT " + casts(schema, syntax) + " FROM (", ") q (" + syntax.quoteAll(schema.names()) + ")");
    }

    /** The fields, each cast to the type in which it is read. */
    static String casts(Schema schema, SqlSyntax syntax) {
        StringJoiner casts = new StringJoiner(", ");
        for (Field field : schema.fields()) {
            casts.add(syntax.quote(field.name()) + "::pg_catalog." + PostgresTypes.wireType(field));
        }
        return casts.toString();
    }

    @Override
    public final @Nullable Batch read(int batchSize) throws SQLException {
        int[] starts =
                new int[Math.min(batchSize, Batch.FULL_BYTES / (Integer.BYTES * Math.max(1, schema.size()))) + 2];
        int rows = 0;
        // Decoded, a NULL takes more room than it does here.
        long overhead = 4L * schema.size();
        buffer.clear();
        while (!ended
                && rows < Math.min(batchSize, starts.length - 1)
                && buffer.size() + rows * overhead < Batch.FULL_BYTES) {
            ended = !readRow(buffer);
            if (!ended) {
                starts[++rows] = buffer.size();
            }
        }
        return CopyRows.batch(schema, buffer, starts, rows);
    }

    /** Adds the next row to the buffer; false once the server has confirmed that there are no more. */
    protected abstract boolean readRow(CopyBuffer rows) throws SQLException;
}
