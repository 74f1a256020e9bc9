package io.stagecoach.runtime.pipeline;

import java.util.Collection;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a user probably meant. */
public final class Suggestions {
    private static final int MAX_LISTED = 20;

    private Suggestions() {}

    /** A sentence, with a space before it, that offers the nearest name or else lists them; empty if there are many. */
    public static String offer(String typed, Collection<String> names) {
        String nearest = null;
        int best = Math.max(2, typed.length() / 3) + 1;
        for (String name : names) {
            int distance = LevenshteinDistance.getDefaultInstance().apply(plain(typed), plain(name));
            if (distance < best && distance < name.length()) {
                best = distance;
                nearest = name;
            }
        }
        if (nearest != null) {
            return " Did you mean \"" + nearest + "\"?";
        }
        return names.isEmpty() || names.size() > MAX_LISTED ? "" : " The choices are " + String.join(", ", names) + ".";
    }

    /** A name without its letter case, hyphens and underscores. */
    static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }
}
