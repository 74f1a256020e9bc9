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

    /**
     * The server takes 1 kB for each binary value, and frees them after each row. Past 128 kB, glibc then shrinks the
     * heap and grows it again for every row, which takes several times as long as the row itself.
     */
    private static final int MANY_COLUMNS = 100;

    /** Once it has freed a block, glibc keeps twice its size at hand. This one's 2 MB cover the widest row. */
    private static final String FREE_LARGE_BLOCK =
            "SELECT pg_catalog.octet_length(pg_catalog.repeat(pg_catalog.repeat(' ', 2048), 1024))";

    private final CopyOut copy;
    private int rowStart = BinaryEncoder.HEADER.length;

    CopyReader(Session session, Sql query, Schema schema) throws SQLException {
        super(schema);
        if (schema.size() > MANY_COLUMNS) {
            session.execute(FREE_LARGE_BLOCK);
        }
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
