package io.stagecoach.jdbc.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Field;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Declaration;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.TableName;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.postgresql.core.Parser;

/** New tables and columns in PostgreSQL. */
public class PostgresDefinitions implements Definitions {
    private static final int NAME_BYTES = 63;
    private static final int MOST_DECLARED_DIGITS = 1000;
    private static final int LONGEST_VARCHAR = 10_485_760;

    private final Session session;

    public PostgresDefinitions(Session session) {
        this.session = session;
    }

    @Override
    public final String defaultSchema() throws SQLException {
        return session.query(Sql.of("SELECT COALESCE(pg_catalog.current_schema(), '')"), row -> row.getString(1))
                .get(0);
    }

    @Override
    public final List<String> schemas() throws SQLException {
        return session.query(
                Sql.of("SELECT nspname FROM pg_catalog.pg_namespace WHERE nspname !~ '^pg_' ORDER BY 1"),
                row -> row.getString(1));
    }

    /** The server cuts a name in any statement alike, so the long name goes on working there. */
    @Override
    public final String cut(String name) {
        CharBuffer characters = CharBuffer.wrap(name);
        UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(NAME_BYTES), true);
        return name.substring(0, characters.position());
    }

    @Override
    public final Plan plan(TableName table, List<Field> fields, List<String> key, boolean whole) throws SQLException {
        TypeMaker maker = new TypeMaker(session, table.schema());
        List<String> types = new ArrayList<>();
        for (Field field : fields) {
            Declaration declared = Declaration.of(field);
            types.add(declared.isFrom(Declaration.POSTGRESQL) ? maker.spell(declared) : spell(field.type(), declared));
        }
        return maker.plan(types);
    }

    private static String spell(Type type, Declaration declared) {
        String fraction = declared.isFrom(Declaration.MYSQL) ? "(" + declared.fractionDigits() + ")" : "";
        return switch (type.kind()) {
            case BOOLEAN, INTEGER, DATE, UUID -> type.toString();
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            case DECIMAL ->
                type.precision() == 0
                                || type.precision() > MOST_DECLARED_DIGITS
                                || type.scale() < 0
                                || type.scale() > type.precision()
                        ? "numeric"
                        : "numeric(" + type.precision() + "," + type.scale() + ")";
            case TIME -> (declared.isDuration() ? "interval" : "time") + fraction;
            case TIMESTAMP -> "timestamp" + fraction;
            case TIMESTAMP_TZ -> "timestamptz" + fraction;
            case TEXT -> text(type, declared);
            case BYTES -> "bytea";
            // jsonb would reorder keys, drop repeated ones, respell numbers and refuse an escaped NUL.
            case JSON -> "json";
            case LIST -> {
                Type.Kind element = type.element().kind();
                yield element == Type.Kind.LIST || element == Type.Kind.ANY || element == Type.Kind.DATABASE
                        ? "json"
                        : spell(type.element(), new Declaration(Map.of())) + "[]";
            }
            case DATABASE -> type.databaseName().matches("bit\\([1-9]\\d?\\)") ? type.databaseName() : "text";
            case ANY -> "text";
        };
    }

    private static String text(Type type, Declaration declared) {
        return switch (declared.typeIn(Declaration.MYSQL)) {
            case "uuid" -> "uuid";
            case "inet4", "inet6" -> "inet";
            default ->
                declared.has(Declaration.JSON)
                        ? "json"
                        : type.precision() == 0 || type.precision() > LONGEST_VARCHAR
                                ? "text"
                                : "varchar(" + type.precision() + ")";
        };
    }

    @Override
    public final List<String> prepare(Plan plan) throws SQLException {
        List<String> warnings = new ArrayList<>();
        for (Step step : plan.steps()) {
            if (Parser.parseJdbcSql(step.sql(), true, false, true, false, false).size() != 1) {
                throw new SQLException("a field's declaration holds a statement of its own");
            }
            Savepoint before = step.essential() ? null : session.connection().setSavepoint();
            try {
                session.execute(step.sql());
            } catch (SQLException e) {
                if (before == null || session.dialect().isOutage(e)) {
                    throw e;
                }
                session.connection().rollback(before);
                warnings.add("left out " + step.sql() + ": " + session.dialect().reason(e));
            }
            if (before != null) {
                session.connection().releaseSavepoint(before);
            }
        }
        return warnings;
    }

    @Override
    public final String widening(String column, String type) {
        return Definitions.super.widening(column, type) + " USING " + column + "::" + type;
    }
}
