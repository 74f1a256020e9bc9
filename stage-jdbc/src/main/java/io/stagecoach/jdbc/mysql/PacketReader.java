package io.stagecoach.jdbc.mysql;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.SqlStates;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.ServerPreparedStatement;
import org.mariadb.jdbc.client.result.Result;

/**
 * Streams a result in the binary protocol. The driver's getters make objects for every decimal, time and text, and
 * turn a zero date into NULL, so each row's packet is taken from the driver and decoded here.
 */
final class PacketReader implements RowReader {
    private static final MethodHandle CURRENT_PACKET = currentPacket();

    private final Result result;
    private final Schema schema;
    private final PacketDecoder decoder;
    private final BatchBuilder batch;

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
    }

    private static MethodHandle currentPacket() {
        try {
            return MethodHandles.privateLookupIn(Result.class, MethodHandles.lookup())
                    .findVirtual(Result.class, "getCurrentRowData", MethodType.methodType(byte[].class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this is not the version of MariaDB's driver that the library was built with", e);
        }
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
        for (long bytes = 0; batch.size() < batchSize && bytes < Batch.FULL_BYTES && result.next(); ) {
            byte[] packet = packet();
            decoder.decode(packet, batch);
            bytes += packet.length + 8L * schema.size();
        }
        return batch.size() == 0 ? null : batch.build();
    }

    private byte[] packet() {
        try {
            return (byte[]) CURRENT_PACKET.invokeExact(result);
        } catch (Throwable e) {
            throw new IllegalStateException("the driver has no current row", e);
        }
    }
}
