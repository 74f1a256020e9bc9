package io.stagecoach.server.libraries;

import io.stagecoach.server.wire.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The latest calls that the guard refused. Repeats of one are counted. */
public final class Denials {
    private static final int KEPT = 200;
    private static final int MAX_CHARACTERS = 1000;

    private final Map<List<String>, Denial> latest = new LinkedHashMap<>();

    /** @param permission the line of a policy file that would allow the call */
    public record Denial(Instant time, String library, String pipeline, String stage, String permission, long count) {}

    public synchronized void add(String library, String pipeline, String stage, String permission) {
        String line = permission.substring(0, Math.min(permission.length(), MAX_CHARACTERS));
        List<String> key = List.of(library, pipeline, stage, line);
        Denial before = latest.remove(key);
        latest.put(
                key, new Denial(Wire.now(), library, pipeline, stage, line, before == null ? 1 : before.count() + 1));
        if (latest.size() > KEPT) {
            latest.remove(latest.keySet().iterator().next());
        }
    }

    /** The newest first. */
    synchronized List<Denial> recent() {
        List<Denial> all = new ArrayList<>(latest.values());
        Collections.reverse(all);
        return all;
    }
}
