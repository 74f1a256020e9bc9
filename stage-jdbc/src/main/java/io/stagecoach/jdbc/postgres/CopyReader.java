package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import java.sql.SQLException;
import java.util.StringJoiner;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Reads a query by binary COPY, in which the server sends each row as one message. */
final class CopyReader implements RowReader {
    private static final int END = -1;

    private final Schema schema;
    private final CopyOut copy;
    private final CopyDecoder decoder;
    private int rowStart = BinaryEncoder.HEADER.length;

    CopyReader(Session session, Sql query, Schema schema) throws SQLException {
        this.schema = schema;
        this.decoder = new CopyDecoder(schema);
        this.copy = session.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut(inWireTypes(query, schema, session.syntax())
                        .within("COPY (", ") TO STDOUT (FORMAT binary)")
                        .text());
    }

    /** Binary COPY does not name its types, so the casts also keep a column that was just altered from being misread. */
    private static Sql inWireTypes(Sql query, Schema schema, SqlSyntax syntax) {
        StringJoiner casts = new StringJoiner(", ", "SELECT ", " FROM (");
        for (Field field : schema.fields()) {
            casts.add(syntax.quote(field.name()) + "::pg_catalog." + PostgresTypes.wireType(field.type()));
        }
        return query.within(casts.toString(), ") q");
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean fill(BatchBuilder batch, int batchSize) throws SQLException {
        for (long bytes = 0; batch.size() < batchSize && bytes < Batch.FULL_BYTES; ) {
            byte[] message = copy.readFromCopy();
            if (message == null) {
                throw new SQLException("the rows broke off before their end", SqlStates.CONNECTION + "000");
            }
            int fields = CopyBuffer.shortAt(message, rowStart);
            if (fields == END) {
                // The server may yet report a failure.
                copy.readFromCopy();
                return false;
            }
            if (decoder.decode(message, rowStart + 2, batch) != message.length) {
                throw new SQLException("the server sent a row that is not in the form of a binary COPY");
            }
            rowStart = 0;
            bytes += message.length + 4L * fields;
        }
        return true;
    }
}
