package io.stagecoach.api;

import java.util.Map;

/**
 * A column's name and type, and whether it may hold NULL.
 *
 * @param declaration how the source declared the column, so that a target can make one like it. Its values are text,
 *     or lists and maps of such. It is empty if the type was inferred from values. Pass the field on as it is while its
 *     values are left alone, and make a new one with {@link #of} when they change
 */
public record Field(String name, Type type, boolean nullable, Map<String, Object> declaration) {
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
}
