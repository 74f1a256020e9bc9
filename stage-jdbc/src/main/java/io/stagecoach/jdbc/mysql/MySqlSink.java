package io.stagecoach.jdbc.mysql;

import io.stagecoach.jdbc.dialect.BitStrings;
import io.stagecoach.jdbc.dialect.InsertSink;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.TableName;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Binds values in forms that do not pass through the JVM's time zone. */
final class MySqlSink extends InsertSink {
    /** Room for what a packet holds beside its values. */
    private static final int PACKET_OVERHEAD = 1024;

    private final long packetLimit;

    MySqlSink(Session session, TableName table) throws SQLException {
        super(session, table);
        packetLimit = session.query(Sql.of("SELECT @@max_allowed_packet"), row -> row.getLong(1))
                .get(0);
    }

    @Override
    protected String allDefaults() {
        return "() VALUES ()";
    }

    /** The server answers a packet that is too large by hanging up, which would pass for an outage. */
    @Override
    protected long statementBytes() {
        return packetLimit - PACKET_OVERHEAD;
    }

    @Override
    protected void bind(PreparedStatement statement, int place, TableColumn column, @Nullable Object value)
            throws SQLException {
        if (value == null) {
            statement.setNull(place, Types.NULL);
        } else if (value instanceof Long number) {
            statement.setLong(place, number);
        } else if (value instanceof String text) {
            if (BitStrings.is(column.type())) {
                statement.setBytes(place, bytes(BitStrings.number(text).longValue()));
            } else {
                statement.setString(place, text);
            }
        } else if (value instanceof Instant instant) {
            statement.setObject(place, LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        } else {
            statement.setObject(place, value);
        }
    }

    private static byte[] bytes(long bits) {
        return ByteBuffer.allocate(Long.BYTES).putLong(bits).array();
    }
}
