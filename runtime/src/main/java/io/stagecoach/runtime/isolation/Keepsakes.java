package io.stagecoach.runtime.isolation;

import io.stagecoach.api.Context;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Bounds the counters and shared values that a child has its parent keep, which its memory cap does not. */
final class Keepsakes {
    private static final int MAX_CHARACTERS = 16_000_000;
    private static final int CHARACTERS_OF_AN_ENTRY = 100;

    private final Map<List<String>, Long> sizes = new HashMap<>();
    private long total;

    /** Throws if the call would pass the limit. */
    void admit(Object target, Method method, @Nullable Object[] arguments) {
        if (target instanceof Context context
                && (method.getName().equals("share") || method.getName().equals("count"))) {
            String name = String.valueOf(arguments[0]);
            keep(
                    List.of(context.stageId(), method.getName(), name),
                    (long) CHARACTERS_OF_AN_ENTRY
                            + name.length()
                            + (arguments[1] instanceof String value ? value.length() : 0));
        }
    }

    private synchronized void keep(List<String> key, long size) {
        long more = size - sizes.getOrDefault(key, 0L);
        if (total + more > MAX_CHARACTERS) {
            throw new IllegalStateException("an isolated library's counters and shared values may have "
                    + MAX_CHARACTERS + " characters in all");
        }
        total += more;
        sizes.put(key, size);
    }
}
