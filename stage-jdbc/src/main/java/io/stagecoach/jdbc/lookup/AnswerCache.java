package io.stagecoach.jdbc.lookup;

import io.stagecoach.api.Context;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answers that one lane has had. They share their columns, so they are forgotten together: when they are too many,
 * too large or too old, or the memory budget is spent.
 */
final class AnswerCache {
    private static final long MOST_BYTES = 64L << 20;
    private static final int BYTES_PER_ENTRY = 100;

    private final Map<Object, Answer> answers = new HashMap<>();
    private final JdbcLookup.Config config;
    private final Context context;
    private long bytes;
    private long oldest;

    AnswerCache(JdbcLookup.Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    /** Called before each batch. */
    void expire() {
        if (answers.isEmpty() || Duration.ofNanos(System.nanoTime() - oldest).compareTo(config.cacheFor()) >= 0) {
            clear();
        }
    }

    @Nullable
    Answer get(Object key) {
        return answers.get(key);
    }

    /** @param valueBytes what the keys and the matched values take */
    void putAll(Map<Object, Answer> fresh, long valueBytes) {
        long more = valueBytes + (long) BYTES_PER_ENTRY * fresh.size();
        if (answers.size() + fresh.size() > config.cacheSize() || bytes + more > MOST_BYTES) {
            clear();
        }
        if (fresh.size() <= config.cacheSize() && more <= MOST_BYTES && context.reserveMemory(more)) {
            answers.putAll(fresh);
            bytes += more;
        } else {
            clear();
        }
    }

    private void clear() {
        answers.clear();
        context.releaseMemory(bytes);
        bytes = 0;
        oldest = System.nanoTime();
    }
}
