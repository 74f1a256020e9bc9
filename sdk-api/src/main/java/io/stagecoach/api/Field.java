package io.stagecoach.api;

import java.util.Map;
import java.util.regex.Pattern;

/**
 * A column's name and type, and whether it may hold NULL.
 *
 * @param declaration how the source declared the column, so that a target can make one like it. Its values are text,
 *     or lists and maps of such. It is empty if the type was inferred from values. Pass the field on as it is while its
 *     values are left alone, and make a new one with {@link #of} when they change
 */
public record Field(String name, Type type, boolean nullable, Map<String, Object> declaration) {
    /** The key of a declaration that holds the column's type in SQL. */
    public static final String SQL_TYPE = "type";

    private static final Pattern PADDED = Pattern.compile("(?i)(?:n?char|character|bpchar)(?:\\(\\d+\\))?");

    public Field {
        declaration = Map.copyOf(declaration);
    }

    /** A field without a declaration. */
    public Field(String name, Type type, boolean nullable) {
        this(name, type, nullable, Map.of());
    }

    /** A field that may hold NULL. */
    public static Field of(String name, Type type) {
        return new Field(name, type, true);
    }

    /** This field under another name. */
    public Field withName(String other) {
        return new Field(other, type, nullable, declaration);
    }

    /** This field, as one that may or may not hold NULL. */
    public Field withNullable(boolean mayBeNull) {
        return new Field(name, type, mayBeNull, declaration);
    }

    /** This field's values as SQL compares them, which for a CHAR is without the spaces that fill it. */
    public Column unpadded(Column values) {
        if (values.type().kind() != Type.Kind.TEXT
                || !(declaration.get(SQL_TYPE) instanceof String declared
                        && PADDED.matcher(declared).matches())) {
            return values;
        }
        ColumnBuilder bare = new ColumnBuilder(values.type(), values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) instanceof String text) {
                int end = text.length();
                while (end > 0 && text.charAt(end - 1) == ' ') {
                    end--;
                }
                bare.add(text.substring(0, end));
            } else {
                bare.add(values, row);
            }
        }
        return bare.build();
    }
}
