package io.stagecoach.jdbc.generic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.jdbc.dialect.Catalog;
import io.stagecoach.jdbc.dialect.Connecting;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Dialect;
import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.StatementSink;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Any database, as far as JDBC itself describes it. */
public class GenericDialect implements Dialect {
    @Override
    public boolean accepts(String url) {
        return true;
    }

    @Override
    public int priority() {
        return -1;
    }

    @Override
    public Connecting connecting() {
        return new GenericConnecting(Map.of());
    }

    @Override
    public final Catalog catalog(Session session) {
        return new MetadataCatalog(session, this);
    }

    @Override
    public Definitions definitions(Session session) {
        return new GenericDefinitions(session);
    }

    @Override
    public final Reading reading(Session session) {
        return new GenericReading(session);
    }

    @Override
    public SqlSyntax syntax(Session session) throws SQLException {
        String quote =
                session.connection().getMetaData().getIdentifierQuoteString().strip();
        return quote.equals("`")
                ? new SqlSyntax(
                        quote, Set.of(SqlSyntax.Feature.BACKSLASH_ESCAPES, SqlSyntax.Feature.DOUBLE_QUOTED_STRINGS))
                : new SqlSyntax(quote, Set.of());
    }

    /** Whether a column of this type for which the driver shows no default is sure to have none. */
    boolean showsFilling(Session session, String declared) throws SQLException {
        return connecting().start(session.connection()).equals("H2");
    }

    /**
     * The type that holds a column's values.
     *
     * @param code one of {@link Types}
     */
    Type type(int code, String declared, int size, int scale) {
        String name = declared.toLowerCase(Locale.ROOT);
        boolean unsigned = name.contains("unsigned");
        if (name.equals("uuid")) {
            return Type.UUID;
        } else if (name.equals("json") || name.equals("jsonb")) {
            return Type.JSON;
        }
        return switch (code) {
            case Types.BOOLEAN -> Type.BOOLEAN;
            case Types.BIT -> size > 1 ? Type.database(name) : Type.BOOLEAN;
            case Types.TINYINT -> Type.SMALLINT;
            case Types.SMALLINT -> unsigned ? Type.INTEGER : Type.SMALLINT;
            case Types.INTEGER -> unsigned ? Type.BIGINT : Type.INTEGER;
            case Types.BIGINT -> unsigned ? Type.DECIMAL : Type.BIGINT;
            case Types.REAL -> Type.FLOAT;
            case Types.FLOAT, Types.DOUBLE -> Type.DOUBLE;
            // Drivers give a size or scale of 0 for a decimal that has no bounds.
            case Types.NUMERIC, Types.DECIMAL -> scale > 0 && size >= scale ? Type.decimal(size, scale) : Type.DECIMAL;
            case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR -> size > 0 ? Type.text(size) : Type.TEXT;
            case Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB -> Type.TEXT;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Type.BYTES;
            case Types.DATE -> Type.DATE;
            case Types.TIME -> name.equals("timetz") ? Type.database(name) : Type.TIME;
            case Types.TIMESTAMP -> name.equals("timestamptz") ? Type.TIMESTAMP_TZ : Type.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Type.TIMESTAMP_TZ;
            default -> Type.database(name);
        };
    }

    @Override
    public final RowReader read(Session session, Sql query, Schema schema, Context context) throws SQLException {
        return new ResultReader(
                session.prepare(query),
                schema,
                this,
                context.conversion(),
                (row, field, message) -> context.reject(row, ValueException.CODE, field, message));
    }

    @Override
    public final RowReader readBound(
            String query, Preparer preparer, Session session, Schema schema, Conversion conversion)
            throws SQLException {
        return new ResultReader(preparer.prepare(query), schema, this, conversion, (row, field, message) -> {
            throw new SQLException(message, SqlStates.BAD_DATA + "000");
        });
    }

    /** The current row's value at the given place, as something that converts to the type. */
    @Nullable
    Object get(ResultSet result, int place, Type type) throws SQLException {
        Object value = switch (type.kind()) {
            case BOOLEAN -> result.getBoolean(place);
            case INTEGER -> result.getLong(place);
            case FLOAT -> result.getFloat(place);
            case DOUBLE -> result.getDouble(place);
            case DATE -> result.getObject(place, LocalDate.class);
            case TIME -> result.getObject(place, LocalTime.class);
            case TIMESTAMP -> result.getObject(place, LocalDateTime.class);
            case TIMESTAMP_TZ -> result.getObject(place, OffsetDateTime.class);
            case BYTES -> result.getBytes(place);
            case DECIMAL -> result.getBigDecimal(place);
            case TEXT, UUID, JSON, DATABASE, LIST, ANY -> result.getString(place);
        };
        return result.wasNull() ? null : value;
    }

    @Override
    public StatementSink statements(Session session, Table table, List<String> keys, Conversion conversion)
            throws SQLException {
        // H2 takes text for a JSON string, and bytes for a document.
        boolean jsonAsBytes = connecting().start(session.connection()).equals("H2");
        return new StatementSink(session, table, keys) {
            @Override
            public void bind(PreparedStatement statement, int place, TableColumn column, @Nullable Object value)
                    throws SQLException {
                if (value instanceof Instant instant) {
                    statement.setObject(place, instant.atOffset(ZoneOffset.UTC));
                } else if (jsonAsBytes
                        && value instanceof String json
                        && column.type().equals(Type.JSON)) {
                    statement.setBytes(place, json.getBytes(UTF_8));
                } else {
                    statement.setObject(place, value);
                }
            }
        };
    }

    @Override
    public Column fit(Column values, TableColumn column, Conversion conversion, Conversion.Failures failures) {
        return conversion.convert(values, column.type(), failures);
    }

    @Override
    public final void release(Connection connection, Savepoint savepoint) throws SQLException {
        try {
            connection.releaseSavepoint(savepoint);
        } catch (SQLException e) {
            // Some databases keep savepoints until the transaction ends.
            if (isOutage(e)) {
                throw e;
            }
        }
    }
}
