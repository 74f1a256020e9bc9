package io.stagecoach.jdbc.mysql;

import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.BitStrings;
import io.stagecoach.jdbc.dialect.Declaration;
import io.stagecoach.jdbc.dialect.Session;
import java.util.Locale;
import java.util.Map;

/** Relates MySQL's types to the SDK's. The catalog and a result's metadata spell them alike. */
final class MySqlTypes {

    private static final int UNSIGNED_BIGINT_DIGITS = 20;

    private MySqlTypes() {}

    /** A type's name without its size or attributes, in lower case. */
    static String base(String declared) {
        int end = 0;
        while (end < declared.length() && Character.isLetterOrDigit(declared.charAt(end))) {
            end++;
        }
        return declared.substring(0, end).toLowerCase(Locale.ROOT);
    }

    static Map<String, Object> declaration(String declared) {
        return Map.of(Declaration.SYSTEM, Declaration.MYSQL, Declaration.TYPE, declared);
    }

    /** SQL for whether TIMESTAMP values are instants. Once the user has set the session's zone, they are what its clocks show. */
    static String showsUtc(Session session) {
        return session.wasSetUpWith("time_zone") ? "FALSE" : "@@time_zone = '+00:00'";
    }

    static boolean unsigned(String declared) {
        return declared.toLowerCase(Locale.ROOT).contains(" unsigned");
    }

    /** @param size a decimal's digits, a string's characters or a bit field's width; 0 for no bound */
    static Type of(String declared, int size, int scale) {
        boolean unsigned = unsigned(declared);
        return switch (base(declared)) {
            case "tinyint", "year" -> Type.SMALLINT;
            case "smallint" -> unsigned ? Type.INTEGER : Type.SMALLINT;
            case "mediumint" -> Type.INTEGER;
            case "int", "integer" -> unsigned ? Type.BIGINT : Type.INTEGER;
            case "bigint" -> unsigned ? Type.decimal(UNSIGNED_BIGINT_DIGITS, 0) : Type.BIGINT;
            case "decimal" -> size == 0 ? Type.DECIMAL : Type.decimal(size, scale);
            case "float" -> Type.FLOAT;
            case "double" -> Type.DOUBLE;
            case "bit" -> BitStrings.type(size);
            case "date" -> Type.DATE;
            case "time" -> Type.TIME;
            case "datetime" -> Type.TIMESTAMP;
            case "timestamp" -> Type.TIMESTAMP_TZ;
            case "char", "varchar" -> Type.text(size);
            case "tinytext", "text", "mediumtext", "longtext", "enum", "set", "null", "uuid", "inet4", "inet6" ->
                Type.TEXT;
            case "json" -> Type.JSON;
            // Binary strings, and geometries in the server's own form.
            default -> Type.BYTES;
        };
    }
}
