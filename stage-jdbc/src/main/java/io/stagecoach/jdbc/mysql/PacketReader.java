package io.stagecoach.jdbc.mysql;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.SqlStates;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.ServerPreparedStatement;
import org.mariadb.jdbc.client.result.Result;
import org.mariadb.jdbc.client.socket.Reader;

/**
 * Streams a result in the binary protocol. The driver's getters make objects for every decimal, time and text, and
 * turn a zero date into NULL, so each row's packet is taken from the driver's stream and decoded here.
 */
final class PacketReader implements RowReader {
    private static final byte ROW = 0;

    private final Result result;
    private final Schema schema;
    private final PacketDecoder decoder;
    private final BatchBuilder batch;
    private final Reader stream;

    /** The row that the driver has read by itself. */
    private byte @Nullable [] first;

    private boolean ended;

    PacketReader(PreparedStatement statement, Schema described) throws SQLException {
        // The server sends all of the rows without being asked. This only says how many the driver holds.
        statement.setFetchSize(1);
        result = statement.executeQuery().unwrap(Result.class);
        if (!(result.getStatement() instanceof ServerPreparedStatement)) {
            // The driver has sent the query again as text, and rows of text would be misread here.
            result.close();
            throw new SQLException("the server can't prepare the query for these values", SqlStates.BAD_DATA + "000");
        }
        schema = reconcile(described, MySqlCatalog.schema(result.getMetaData()));
        batch = new BatchBuilder(schema);
        decoder = new PacketDecoder(result.getMetaData());
        stream = (Reader)
                reach(() -> accessible(Result.class.getDeclaredField("reader")).get(result));
        ended = !result.next();
        first = ended
                ? null
                : (byte[]) reach(() -> accessible(Result.class.getDeclaredMethod("getCurrentRowData"))
                        .invoke(result));
    }

    /** A use of a member that the driver does not make public. */
    @FunctionalInterface
    private interface Hidden {
        Object use() throws ReflectiveOperationException;
    }

    private static Object reach(Hidden member) throws SQLException {
        try {
            return member.use();
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof SQLException failure) {
                throw failure;
            }
            throw new LinkageError("this is not the version of MariaDB's driver that the library was built with", e);
        }
    }

    private static <T extends AccessibleObject> T accessible(T member) {
        member.setAccessible(true);
        return member;
    }

    /** The described fields, except where the server now gives another type, as it may once values are bound. */
    private static Schema reconcile(Schema described, Schema sent) throws SQLException {
        if (described.size() != sent.size()) {
            throw new SQLException("its columns have changed since the run began, to " + sent.names());
        }
        List<Field> fields = new ArrayList<>();
        for (int index = 0; index < sent.size(); index++) {
            Field field = described.field(index);
            Type actual = sent.field(index).type();
            boolean holds = field.type().kind() == actual.kind()
                    ? actual.kind() != Type.Kind.INTEGER || field.type().precision() >= actual.precision()
                    : (isText(field.type()) && isText(actual)) || (isTimestamp(field.type()) && isTimestamp(actual));
            fields.add(holds ? field : Field.of(field.name(), actual));
        }
        return Schema.of(fields).withKey(described.key());
    }

    /** Whether such values are instants is for the catalog to say: it depends on the session's zone and the column's comment. */
    private static boolean isTimestamp(Type type) {
        return type.equals(Type.TIMESTAMP) || type.equals(Type.TIMESTAMP_TZ);
    }

    private static boolean isText(Type type) {
        return type.kind() == Type.Kind.TEXT || type.kind() == Type.Kind.JSON;
    }

    @Override
    public @Nullable Batch read(int batchSize) throws SQLException {
        for (long bytes = 0; batch.size() < batchSize && bytes < Batch.FULL_BYTES; ) {
            byte[] packet = next();
            if (packet == null) {
                break;
            }
            decoder.decode(packet, batch);
            bytes += packet.length + 8L * schema.size();
        }
        return batch.size() == 0 ? null : batch.build();
    }

    private byte @Nullable [] next() throws SQLException {
        byte[] packet = first;
        if (packet != null || ended) {
            first = null;
            return packet;
        }
        try {
            packet = stream.readPacket(false);
        } catch (IOException e) {
            throw new SQLException("the rows broke off before their end", SqlStates.CONNECTION + "000", e);
        }
        if (packet[0] == ROW) {
            return packet;
        }
        end(packet);
        return null;
    }

    /** The driver takes note of the result's end, or throws the server's error. */
    private void end(byte[] packet) throws SQLException {
        ended = true;
        reach(() -> accessible(Result.class.getDeclaredMethod("readNext", byte[].class))
                .invoke(result, (Object) packet));
    }
}
