package io.stagecoach.runtime.state;

import io.stagecoach.runtime.document.Json;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How many rows a stage has handled.
 *
 * @param read taken in, or for a source, found
 * @param written passed on, or for a target, committed
 * @param errors rejected
 */
public record Counts(long read, long written, long errors) {
    public static final Counts NONE = new Counts(0, 0, 0);

    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("read", read);
        json.put("written", written);
        json.put("errors", errors);
        return json;
    }

    static Counts read(Json json) {
        return new Counts(json.number("read"), json.number("written"), json.number("errors"));
    }
}
