package io.stagecoach.jdbc.generic;

import io.stagecoach.api.Field;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Declaration;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** New tables and columns, of the types that the driver lists. What it lists no type for is text. */
class GenericDefinitions implements Definitions {
    /** Short enough for a key in any database. */
    private static final int KEY_CHARACTERS = 255;

    private final Session session;

    /** @param largest the most digits or characters; 0 if the driver does not say */
    private record Listed(String name, int code, long largest, int largestScale) {}

    GenericDefinitions(Session session) {
        this.session = session;
    }

    @Override
    public final String defaultSchema() throws SQLException {
        return Objects.toString(session.connection().getSchema(), "");
    }

    @Override
    public final List<String> schemas() throws SQLException {
        List<String> names = Session.all(session.connection().getMetaData().getSchemas(), row -> row.getString(1));
        return names.isEmpty() ? List.of("") : names;
    }

    @Override
    public Plan plan(TableName table, List<Field> fields, List<String> key, boolean whole) throws SQLException {
        List<Listed> listed = Session.all(
                session.connection().getMetaData().getTypeInfo(),
                row -> new Listed(
                        row.getString("TYPE_NAME"),
                        row.getInt("DATA_TYPE"),
                        row.getLong("PRECISION"),
                        row.getInt("MAXIMUM_SCALE")));
        List<String> types = new ArrayList<>();
        for (Field field : fields) {
            Optional<String> type = Declaration.of(field).isDuration() ? Optional.empty() : spell(field.type(), listed);
            types.add(type.isPresent() ? type.get() : text(listed, key.contains(field.name())));
        }
        return Plan.of(types);
    }

    private static Optional<String> spell(Type type, List<Listed> listed) {
        return switch (type.kind()) {
            case BOOLEAN ->
                first(listed, Types.BOOLEAN, Types.BIT, Types.SMALLINT).map(Listed::name);
            case INTEGER ->
                first(
                                listed,
                                type.precision() == Short.SIZE
                                        ? Types.SMALLINT
                                        : type.precision() == Integer.SIZE ? Types.INTEGER : Types.BIGINT)
                        .map(Listed::name)
                        .or(() -> spell(Type.decimal(19, 0), listed));
            case FLOAT -> first(listed, Types.REAL, Types.DOUBLE).map(Listed::name);
            case DOUBLE -> first(listed, Types.DOUBLE).map(Listed::name);
            case DECIMAL ->
                type.precision() == 0
                        ? named(listed, "decfloat")
                        : first(listed, Types.NUMERIC, Types.DECIMAL)
                                .filter(found -> type.precision() <= found.largest())
                                .map(found -> found.name() + "(" + type.precision() + "," + type.scale() + ")");
            case DATE -> first(listed, Types.DATE).map(Listed::name);
            case TIME -> first(listed, Types.TIME).map(GenericDefinitions::finest);
            case TIMESTAMP -> first(listed, Types.TIMESTAMP).map(GenericDefinitions::finest);
            case TIMESTAMP_TZ -> first(listed, Types.TIMESTAMP_WITH_TIMEZONE).map(GenericDefinitions::finest);
            // A database may count UTF-16 units, of which a character has up to two.
            case TEXT ->
                first(listed, Types.NVARCHAR, Types.VARCHAR)
                        .filter(found -> type.precision() > 0 && 2L * type.precision() <= found.largest())
                        .map(found -> found.name() + "(" + 2L * type.precision() + ")");
            case BYTES -> unbounded(listed, Types.VARBINARY, Types.BLOB, Types.LONGVARBINARY, Types.BINARY);
            case UUID -> named(listed, "uuid");
            case JSON, DATABASE, LIST, ANY -> Optional.empty();
        };
    }

    private static String text(List<Listed> listed, boolean inKey) throws SQLException {
        return unbounded(listed, Types.VARCHAR)
                .or(() -> inKey
                        ? spell(Type.text(KEY_CHARACTERS / 2), listed)
                        : first(listed, Types.NCLOB, Types.CLOB, Types.LONGNVARCHAR, Types.LONGVARCHAR)
                                .map(Listed::name))
                .or(() -> named(listed, "text"))
                .orElseThrow(() -> new SQLException("the driver names no type for text"));
    }

    /** The varying type, if it is as long as a large object; else the first of the others. */
    private static Optional<String> unbounded(List<Listed> listed, int varying, int... others) {
        return first(listed, varying)
                .filter(found -> found.largest() >= 1_000_000_000)
                .map(found -> found.name() + "(" + found.largest() + ")")
                .or(() -> first(listed, others).map(Listed::name));
    }

    private static String finest(Listed type) {
        return type.largestScale() == 0
                ? type.name()
                : type.name().replaceFirst("^\\w+", "$0(" + type.largestScale() + ")");
    }

    private static Optional<String> named(List<Listed> listed, String name) {
        return listed.stream().map(Listed::name).filter(name::equalsIgnoreCase).findFirst();
    }

    /** A driver lists the closest type for each code first. */
    private static Optional<Listed> first(List<Listed> listed, int... codes) {
        return Arrays.stream(codes)
                .boxed()
                .flatMap(code -> listed.stream().filter(type -> type.code() == code))
                .findFirst();
    }

    /** H2's exclusive mode is for its administrator only. */
    @Override
    public final boolean lock(TableName table) throws SQLException {
        if (!session.connection().getMetaData().getDatabaseProductName().equals("H2")) {
            return false;
        }
        session.execute("SET EXCLUSIVE 1");
        return true;
    }
}
