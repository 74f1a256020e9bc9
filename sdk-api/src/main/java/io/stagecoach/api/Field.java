package io.stagecoach.api;

/** A column's name and type, and whether it may hold NULL. */
public record Field(String name, Type type, boolean nullable) {
    /** A field that may hold NULL. */
    public static Field of(String name, Type type) {
        return new Field(name, type, true);
    }
}
