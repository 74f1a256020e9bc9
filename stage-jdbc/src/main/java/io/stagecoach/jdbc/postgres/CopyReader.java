package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import java.sql.SQLException;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Reads a query by binary COPY, in which the server sends each row as one message. */
final class CopyReader implements RowReader {
    private static final int END = -1;

    private final Schema schema;
    private final CopyOut copy;
    private final CopyBuffer buffer = new CopyBuffer(1 << 12);
    private boolean ended;
    private int rowStart = BinaryEncoder.HEADER.length;

    CopyReader(Session session, Sql query, Schema schema) throws SQLException {
        this.schema = schema;
        this.copy = session.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut(inWireTypes(query, schema, session.syntax())
                        .within("COPY (", ") TO STDOUT (FORMAT binary)")
                        .text());
    }

    /** Binary COPY does not name its types, so the casts also keep a column that was just altered from being misread. */
    private static Sql inWireTypes(Sql query, Schema schema, SqlSyntax syntax) {
        return query.within("SELECT " + casts(schema, syntax) + " FROM (", ") q");
    }

    /** The fields, each cast to the type in which it is read. */
    static String casts(Schema schema, SqlSyntax syntax) {
        StringJoiner casts = new StringJoiner(", ");
        for (Field field : schema.fields()) {
            casts.add(syntax.quote(field.name()) + "::pg_catalog." + PostgresTypes.wireType(field.type()));
        }
        return casts.toString();
    }

    @Override
    public @Nullable Batch read(int batchSize) throws SQLException {
        int[] starts =
                new int[Math.min(batchSize, Batch.FULL_BYTES / (Integer.BYTES * Math.max(1, schema.size()))) + 2];
        int rows = 0;
        // Decoded, a NULL takes more room than it does here.
        long overhead = 4L * schema.size();
        buffer.clear();
        while (!ended
                && rows < Math.min(batchSize, starts.length - 1)
                && buffer.size() + rows * overhead < Batch.FULL_BYTES) {
            if (readRow()) {
                starts[++rows] = buffer.size();
            }
        }
        return CopyRows.batch(schema, buffer, starts, rows);
    }

    private boolean readRow() throws SQLException {
        byte[] message = copy.readFromCopy();
        if (message == null) {
            throw new SQLException("the rows broke off before their end", SqlStates.CONNECTION + "000");
        }
        ended = CopyBuffer.shortAt(message, rowStart) == END;
        if (ended) {
            // The server may yet report a failure.
            copy.readFromCopy();
        } else {
            buffer.putBytes(message, rowStart, message.length);
            rowStart = 0;
        }
        return !ended;
    }
}
