package io.stagecoach.jdbc.mysql;

import io.stagecoach.jdbc.dialect.BitStrings;
import io.stagecoach.jdbc.dialect.RowStatement;
import io.stagecoach.jdbc.dialect.RowStatements;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.StatementSink;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Binds values in forms that do not pass through the JVM's time zone. */
final class MySqlSink extends StatementSink {
    /** Room for what a packet holds beside its values. */
    private static final int PACKET_OVERHEAD = 1024;

    private final long packetLimit;
    private @Nullable List<Set<String>> uniqueKeys;

    MySqlSink(Session session, Table table, List<String> keys) throws SQLException {
        super(session, table, keys);
        packetLimit =
                Long.parseLong(session.constants("SELECT @@max_allowed_packet").get(0));
    }

    @Override
    protected RowStatements.InsertHead insertHead() {
        return new RowStatements.InsertHead("() VALUES ()", "");
    }

    /**
     * ON DUPLICATE KEY finds its row by any unique key, and fires an insert's triggers. It also checks the row as an
     * insert, so a lone row, whose refusal would be final, does not go this way.
     */
    @Override
    protected Optional<RowStatement> upsert(RowStatements shape, boolean alone) throws SQLException {
        Set<String> key = Set.copyOf(keys);
        if (alone
                || table.has(Table.Trait.TRIGGERS)
                || !List.copyOf(uniqueKeys()).equals(List.of(key))) {
            return Optional.empty();
        }
        return Optional.of(shape.insert(insertHead()).then(onDuplicateKey(shape.assigned())));
    }

    /** @param columns quoted */
    static String onDuplicateKey(List<String> columns) {
        StringJoiner assignments = new StringJoiner(", ", " ON DUPLICATE KEY UPDATE ", "");
        for (String column : columns) {
            assignments.add(column + " = VALUES(" + column + ")");
        }
        return assignments.toString();
    }

    private List<Set<String>> uniqueKeys() throws SQLException {
        if (uniqueKeys == null) {
            // A key on a prefix or an expression is no key on the column.
            Sql query = Sql.of(
                    "SELECT index_name, CASE WHEN sub_part IS NULL THEN column_name END"
                            + " FROM information_schema.statistics"
                            + " WHERE table_schema = ? AND table_name = ? AND non_unique = 0",
                    table.name().schema(),
                    table.name().name());
            Map<String, Set<String>> columns = new HashMap<>();
            session.query(
                    query,
                    row -> columns.computeIfAbsent(row.getString(1), index -> new HashSet<>())
                            .add(Objects.toString(row.getString(2), "")));
            uniqueKeys = List.copyOf(columns.values());
        }
        return uniqueKeys;
    }

    /** The server answers a packet that is too large by hanging up, which would pass for an outage. */
    @Override
    protected long statementBytes() {
        return packetLimit - PACKET_OVERHEAD;
    }

    @Override
    public void bind(PreparedStatement statement, int place, TableColumn column, @Nullable Object value)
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
