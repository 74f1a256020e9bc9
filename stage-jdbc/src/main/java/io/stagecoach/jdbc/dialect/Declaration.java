package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Field;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@link Field#declaration}. What is missing, or not of the form asked for, is empty. */
public record Declaration(Map<?, ?> entries) {
    /** The kind of database that declared the column. */
    public static final String SYSTEM = "system";

    public static final String POSTGRESQL = "postgresql";
    public static final String MYSQL = "mysql";

    /** The type as that database spells it; for a domain, the type beneath. */
    public static final String TYPE = Field.SQL_TYPE;

    public static final String COLLATION = "collation";

    /** An enum's labels, in order. */
    public static final String LABELS = "labels";

    /** Present if a text column holds only JSON. */
    public static final String JSON = "json";

    private static final int MICROSECOND_DIGITS = 6;

    public static Declaration of(Field field) {
        return new Declaration(field.declaration());
    }

    public boolean isFrom(String system) {
        return text(SYSTEM).equals(system);
    }

    /** The type, if the given kind of database declared it. */
    public String typeIn(String system) {
        return isFrom(system) ? text(TYPE) : "";
    }

    public boolean has(String name) {
        return entries.containsKey(name);
    }

    public String text(String name) {
        return entries.get(name) instanceof String text ? text : "";
    }

    public List<String> texts(String name) {
        return items(name).stream().map(String::valueOf).toList();
    }

    public List<Declaration> parts(String name) {
        return items(name).stream()
                .map(item -> new Declaration(item instanceof Map<?, ?> part ? part : Map.of()))
                .toList();
    }

    private List<?> items(String name) {
        return entries.get(name) instanceof List<?> items ? items : List.of();
    }

    /** How many digits of a second a time has, up to six. */
    public int fractionDigits() {
        Matcher digits = Pattern.compile("\\(([0-6])\\)").matcher(text(TYPE));
        return digits.find() ? Integer.parseInt(digits.group(1)) : isFrom(MYSQL) ? 0 : MICROSECOND_DIGITS;
    }

    /** Whether this is MySQL's TIME, which may be negative or longer than a day. */
    public boolean isDuration() {
        return typeIn(MYSQL).matches("time\\b.*");
    }
}
