package io.stagecoach.api;

import java.util.Map;

/**
 * A part of a dataset that one lane reads. It is stored in checkpoints, so it holds no secrets.
 *
 * @param name unique within the dataset, and shown in messages; a file's name, say
 * @param values whatever {@link Source#open} needs to find the part
 */
public record Split(String name, Map<String, String> values) {
    /** All of a dataset. */
    public static final Split WHOLE = new Split("", Map.of());

    public Split {
        values = Map.copyOf(values);
    }

    /** One of the {@link #values}, which must be there. */
    public String get(String key) {
        String value = values.get(key);
        if (value == null) {
            throw new IllegalArgumentException("split \"" + name + "\" has no value \"" + key + "\"");
        }
        return value;
    }
}
