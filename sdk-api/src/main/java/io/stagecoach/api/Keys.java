package io.stagecoach.api;

import java.util.List;

/**
 * An option that pairs this input's fields with names elsewhere, such as a table's columns. A pipeline writes it as a
 * list of names that both sides have, or as a map from this input's names to the other's.
 *
 * @param own the names in this stage's input
 * @param other the name that each has on the other side
 */
public record Keys(List<String> own, List<String> other) {
    public Keys {
        own = List.copyOf(own);
        other = List.copyOf(other);
        if (own.size() != other.size()) {
            throw new IllegalArgumentException("each key has a name on both sides");
        }
    }

    /** Keys that have the same names on both sides. */
    public static Keys of(String... names) {
        return new Keys(List.of(names), List.of(names));
    }
}
