package io.stagecoach.api;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * How far a split has been read: a number, a text such as a page token, or several named values. It is stored in
 * checkpoints.
 *
 * @param values the named values; a lone number or text has the empty name
 */
public record Offset(Map<String, String> values) {
    /** Before the first row. */
    public static final Offset START = new Offset(Map.of());

    public Offset {
        // Sorted, so that an offset is stored and shown the same way by every run.
        values = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(values)));
    }

    public static Offset of(long value) {
        return of(Long.toString(value));
    }

    public static Offset of(String value) {
        return new Offset(Map.of("", value));
    }

    public boolean isStart() {
        return values.isEmpty();
    }

    /** The number given to {@link #of(long)}, or {@code atStart}. */
    public long asLong(long atStart) {
        return getLong("", atStart);
    }

    /** The text given to {@link #of(String)}, or {@code atStart}. */
    public String asText(String atStart) {
        return getText("", atStart);
    }

    public long getLong(String name, long ifMissing) {
        String value = values.get(name);
        return value == null ? ifMissing : Long.parseLong(value);
    }

    public String getText(String name, String ifMissing) {
        return values.getOrDefault(name, ifMissing);
    }

    /** This offset with one named value added or replaced. */
    public Offset with(String name, String value) {
        Map<String, String> changed = new HashMap<>(values);
        changed.put(name, value);
        return new Offset(changed);
    }

    /** This offset with one named value added or replaced. */
    public Offset with(String name, long value) {
        return with(name, Long.toString(value));
    }
}
