package io.stagecoach.jdbc.mysql;

import io.stagecoach.api.Field;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Declaration;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.mysql.ColumnType.Sort;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses the column type that holds a field's values: the one that its source declared, if the server has it. */
final class TypeChooser {
    /** The widest decimal. It stands for one without bounds, and so never rounds. */
    static final Type WIDEST_DECIMAL = Type.decimal(65, 30);

    private static final Pattern SIMPLE = Pattern.compile("[a-z0-9]+(\\(\\d+(,\\d+)?\\))?( unsigned)?( zerofill)?");
    private static final Pattern LABEL = Pattern.compile("'((?:[^'\\\\]++|''|\\\\.)*+)'", Pattern.DOTALL);
    private static final Pattern SHORT_IN_POSTGRES =
            Pattern.compile("(inet|cidr|macaddr8?|pg_lsn|\"char\"|interval[^\\[]*|time[^\\[]*with time zone)");
    private static final int SHORT_CHARACTERS = 100;
    private static final int UUID_CHARACTERS = 36;
    private static final int DECIMAL_BYTES = 30;

    private final Session session;
    private final boolean mariaDb;
    private final Map<String, Boolean> understood;
    private final Set<String> warnings = new LinkedHashSet<>();

    /** @param understood the expressions that the server has been asked about, and its answers */
    TypeChooser(Session session, Map<String, Boolean> understood) throws SQLException {
        this.understood = understood;
        this.session = session;
        this.mariaDb = MySqlColumns.isMariaDb(session);
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** The collation that compares bytes, trailing spaces included. */
    String exactCollation() {
        return mariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin";
    }

    ColumnType choose(Field field) throws SQLException {
        Declaration declared = Declaration.of(field);
        Matcher simple = SIMPLE.matcher(declared.typeIn(Declaration.MYSQL));
        return simple.lookingAt() ? own(field.type(), declared, simple.group()) : foreign(field.type(), declared);
    }

    private ColumnType own(Type type, Declaration declared, String spelled) throws SQLException {
        String base = MySqlTypes.base(spelled);
        String length = declared.text(MySqlColumns.BYTES);
        long bytes = base.matches("(var)?(char|binary)") && length.matches("\\d{1,9}")
                ? Long.parseLong(length)
                : ColumnType.UNBOUNDED;
        return switch (base) {
            case "uuid", "inet4", "inet6" ->
                understands("CAST(NULL AS " + base + ")")
                        ? ColumnType.fixed(base, 16)
                        : ColumnType.varchar(base.equals("uuid") ? UUID_CHARACTERS : SHORT_CHARACTERS);
            case "enum", "set" -> labelled(base, declared);
            case "geomcollection" -> new ColumnType("geometrycollection", bytes, Sort.BINARY);
            case "json" -> new ColumnType(base, bytes, Sort.DECLARED_TEXT);
            case "datetime" -> foreign(type, declared);
            default -> {
                if (type.kind() == Type.Kind.BYTES) {
                    yield new ColumnType(spelled, bytes, Sort.BINARY);
                } else if (type.kind() != Type.Kind.TEXT) {
                    yield ColumnType.fixed(
                            spelled, (int) foreign(type, declared).bytes());
                }
                yield mariaDb && declared.has(Declaration.JSON)
                        ? new ColumnType("json", bytes, Sort.DECLARED_TEXT)
                        : text(new ColumnType(spelled, bytes, Sort.DECLARED_TEXT), type, declared);
            }
        };
    }

    private ColumnType labelled(String base, Declaration declared) throws SQLException {
        String spelled = declared.text(Declaration.TYPE);
        if (spelled.contains("?")
                && declared.text(MySqlColumns.CHARACTER_SET).matches("utf8mb4|utf16.*|utf32|gb18030")) {
            warnings.add("the source's catalog shows characters such as emoji as \"?\", so " + spelled + " is text");
            return ColumnType.LONG_TEXT;
        }
        boolean escapes = session.syntax().has(SqlSyntax.Feature.BACKSLASH_ESCAPES);
        StringJoiner labels = new StringJoiner(",", base + "(", ")");
        for (Matcher label = LABEL.matcher(spelled); label.find(); ) {
            labels.add("'" + (escapes ? label.group(1) : label.group(1).translateEscapes()) + "'");
        }
        return text(ColumnType.fixed(labels.toString(), Long.BYTES), Type.TEXT, declared);
    }

    private ColumnType text(ColumnType plain, Type type, Declaration declared) throws SQLException {
        String characterSet = declared.text(MySqlColumns.CHARACTER_SET);
        String collation = declared.text(Declaration.COLLATION);
        String sample = "CONVERT('' USING " + characterSet + ")";
        if (!(characterSet + "_" + collation).matches("\\w+") || !understands(sample)) {
            warnings.add("the server has no character set " + characterSet + ", so utf8mb4 is used");
            return foreign(type, declared);
        }
        if (!understands(sample + " COLLATE " + collation)) {
            // Under any other, texts that were distinct could be equal.
            warnings.add("the server has no collation " + collation + ", so " + exactCollation() + " is used");
            return characterSet.equals("utf8mb4")
                    ? plain.followedBy(ColumnType.UNICODE + " COLLATE " + exactCollation())
                    : foreign(type, declared);
        }
        return plain.followedBy(" CHARACTER SET " + characterSet + " COLLATE " + collation);
    }

    private boolean understands(String expression) throws SQLException {
        Boolean known = understood.get(expression);
        if (known == null) {
            try {
                session.execute("DO " + expression);
                known = true;
            } catch (SQLException e) {
                if (session.dialect().isOutage(e)) {
                    throw e;
                }
                known = false;
            }
            understood.put(expression, known);
        }
        return known;
    }

    private ColumnType foreign(Type type, Declaration declared) {
        String fraction = "(" + declared.fractionDigits() + ")";
        return switch (type.kind()) {
            case BOOLEAN -> ColumnType.fixed("boolean", 1);
            case INTEGER -> ColumnType.fixed(type.toString(), type.precision() / Byte.SIZE);
            case FLOAT, DOUBLE, DATE -> ColumnType.fixed(type.toString(), Long.BYTES);
            case DECIMAL -> decimal(type.precision() == 0 ? WIDEST_DECIMAL : type);
            case TIME -> ColumnType.fixed("time" + fraction, Long.BYTES);
            case TIMESTAMP -> ColumnType.fixed("datetime" + fraction, Long.BYTES);
            case TIMESTAMP_TZ ->
                ColumnType.fixed("datetime" + fraction + " COMMENT '" + MySqlColumns.INSTANT + "'", Long.BYTES);
            case TEXT -> type.precision() == 0 ? ColumnType.LONG_TEXT : ColumnType.varchar(type.precision());
            case BYTES -> new ColumnType("longblob", ColumnType.UNBOUNDED, Sort.BINARY);
            case UUID -> ColumnType.fixed("char(36) CHARACTER SET ascii", UUID_CHARACTERS);
            // MySQL's JSON reorders keys and drops repeated ones, as jsonb has done already.
            case JSON ->
                mariaDb || declared.typeIn(Declaration.POSTGRESQL).equals("jsonb")
                        ? new ColumnType("json", ColumnType.UNBOUNDED, Sort.DECLARED_TEXT)
                        : ColumnType.LONG_TEXT;
            case DATABASE -> ofDatabase(type.databaseName(), declared);
            case LIST, ANY -> ColumnType.LONG_TEXT;
        };
    }

    private static ColumnType decimal(Type type) {
        return type.precision() <= WIDEST_DECIMAL.precision()
                        && type.scale() >= 0
                        && type.scale() <= Math.min(WIDEST_DECIMAL.scale(), type.precision())
                ? ColumnType.fixed(type.toString(), Math.min(type.precision() / 2 + 2, DECIMAL_BYTES))
                : ColumnType.LONG_TEXT;
    }

    private static ColumnType ofDatabase(String name, Declaration declared) {
        if (name.matches("bit\\(([1-9]|[1-5]\\d|6[0-4])\\)")) {
            return ColumnType.fixed(name, Long.BYTES);
        }
        String inPostgres = declared.typeIn(Declaration.POSTGRESQL);
        if (inPostgres.equals("oid")) {
            return ColumnType.fixed("int unsigned", Integer.BYTES);
        }
        return declared.has(Declaration.LABELS)
                        || SHORT_IN_POSTGRES.matcher(inPostgres).matches()
                ? ColumnType.varchar(SHORT_CHARACTERS)
                : ColumnType.LONG_TEXT;
    }
}
