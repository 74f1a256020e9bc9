package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Reads a query by binary COPY, in which the server sends each row as one message. */
final class CopyReader extends BinaryReader {
    private static final int END = -1;

    private final CopyOut copy;
    private int rowStart = BinaryEncoder.HEADER.length;

    CopyReader(Session session, Sql query, Schema schema) throws SQLException {
        super(schema);
        this.copy = session.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut(inWireTypes(query, schema, session.syntax())
                        .within("COPY (", ") TO STDOUT (FORMAT binary)")
                        .text());
    }

    @Override
    protected boolean readRow(CopyBuffer buffer) throws SQLException {
        byte[] message = copy.readFromCopy();
        if (message == null) {
            throw new SQLException("the rows broke off before their end", SqlStates.CONNECTION + "000");
        }
        boolean ended = CopyBuffer.shortAt(message, rowStart) == END;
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
