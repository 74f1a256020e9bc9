package io.stagecoach.stage.transform.fields;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.stagecoach.api.Context;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Matches one pattern, and remembers the answers for short values as long as those repeat; for one thread. */
final class Matches {
    static final Found NONE = new Found(false, List.of());

    private static final int MAX_REMEMBERED = 1 << 16;
    private static final int MAX_LENGTH = 64;
    private static final int BYTES_PER_TEXT = 192;
    private static final int RESERVED_AT_ONCE = 1024;

    private final Matcher matcher;
    private final Regex.Match match;
    private final int[] groups;
    private final Context context;
    private final Map<String, Found> remembered = new HashMap<>();
    private long reserved;
    private long hits;
    private boolean full;

    /** @param groups what the wanted groups captured, if it matched */
    record Found(boolean matched, List<@Nullable String> groups) {}

    Matches(Pattern pattern, Regex.Match match, int[] groups, Context context) {
        this.matcher = pattern.matcher("");
        this.match = match;
        this.groups = groups;
        this.context = context;
    }

    Found in(String text) {
        Found found = remembered.isEmpty() ? null : remembered.get(text);
        if (found != null) {
            hits++;
            return found;
        }
        found = find(text);
        if (!full && text.length() <= MAX_LENGTH) {
            remember(text, found);
        }
        return found;
    }

    private Found find(String text) {
        matcher.reset(text);
        if (match == Regex.Match.WHOLE ? !matcher.matches() : !matcher.find()) {
            return NONE;
        }
        List<@Nullable String> captured = new ArrayList<>(groups.length);
        for (int group : groups) {
            captured.add(matcher.group(group));
        }
        return new Found(true, captured);
    }

    private void remember(String text, Found found) {
        if (remembered.size() % RESERVED_AT_ONCE == 0) {
            long bytes = (long) RESERVED_AT_ONCE * BYTES_PER_TEXT * (1 + groups.length);
            full = remembered.size() == MAX_REMEMBERED || !context.reserveMemory(bytes);
            reserved += full ? 0 : bytes;
        }
        if (!full) {
            remembered.put(text, found);
        } else if (hits < remembered.size()) {
            remembered.clear();
            context.releaseMemory(reserved);
        }
    }
}
