package io.stagecoach.greenplum.retrieve;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.postgres.BinaryReader;
import io.stagecoach.jdbc.postgres.CopyBuffer;
import java.io.IOException;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.PGStream;
import org.postgresql.core.QueryExecutorBase;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * Repeats a statement that gives some rows at a time, until it gives fewer.
 *
 * <p>It speaks on the driver's own stream, since the driver would hold all of a statement's rows, however wide. A row
 * in binary form is the same there as in a binary COPY. The connection is then good only for closing.
 */
final class WireReader extends BinaryReader {
    private static final byte[] NO_PARAMETERS = {0, 0, 0};

    /** No names and no parameters, and one format for all columns: binary. */
    private static final byte[] BIND = {0, 0, 0, 0, 0, 0, 0, 1, 0, 1};

    private static final byte[] ALL_ROWS = {0, 0, 0, 0, 0};

    private final PGStream stream;
    private final byte[] statement;
    private final int rowsAtOnce;
    private boolean asking;
    private int received;

    WireReader(Connection connection, String statement, int rowsAtOnce, Schema schema) throws SQLException {
        super(schema);
        this.statement = ("\0" + statement).getBytes(UTF_8);
        this.rowsAtOnce = rowsAtOnce;
        try {
            Field field = QueryExecutorBase.class.getDeclaredField("pgStream");
            field.setAccessible(true);
            stream =
                    (PGStream) field.get(connection.unwrap(BaseConnection.class).getQueryExecutor());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this is not the bundled PostgreSQL driver", e);
        }
    }

    @Override
    protected boolean readRow(CopyBuffer rows) throws SQLException {
        try {
            while (true) {
                if (!asking) {
                    ask();
                }
                int type = stream.receiveChar();
                int length = stream.receiveInteger4() - Integer.BYTES;
                if (type == 'D') {
                    int start = rows.skip(length) - length;
                    stream.receive(rows.array(), start, length);
                    received++;
                    return true;
                } else if (type == 'E') {
                    throw new PSQLException(new ServerErrorMessage(stream.receiveErrorString(length)));
                }
                stream.skip(length);
                asking = type != 'Z';
                if (!asking && received < rowsAtOnce) {
                    return false;
                }
            }
        } catch (IOException e) {
            throw new SQLException("the connection was lost", SqlStates.CONNECTION + "006", e);
        }
    }

    /** Sends Parse, Bind, Execute and Sync. */
    private void ask() throws IOException {
        send('P', statement, NO_PARAMETERS);
        send('B', BIND);
        send('E', ALL_ROWS);
        send('S');
        stream.flush();
        asking = true;
        received = 0;
    }

    private void send(char type, byte[]... parts) throws IOException {
        int length = Integer.BYTES;
        for (byte[] part : parts) {
            length += part.length;
        }
        stream.sendChar(type);
        stream.sendInteger4(length);
        for (byte[] part : parts) {
            stream.send(part);
        }
    }
}
