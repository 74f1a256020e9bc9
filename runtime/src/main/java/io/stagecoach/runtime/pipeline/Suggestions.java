package io.stagecoach.runtime.pipeline;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a user probably meant. */
public final class Suggestions {
    private static final int MAX_LISTED = 20;
    private static final int SHORTEST_PART = 3;
    private static final int LONGEST_ADDITION = 4;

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
        if (nearest == null) {
            nearest = names.stream()
                    .filter(name -> isEndOf(plain(name), plain(typed)))
                    .max(Comparator.comparingInt(String::length))
                    .orElse(null);
        }
        if (nearest != null) {
            return " Did you mean \"" + nearest + "\"?";
        }
        return names.isEmpty() || names.size() > MAX_LISTED ? "" : " The choices are " + String.join(", ", names) + ".";
    }

    /** Whether a name was typed with one more short word, as in {@code username} or {@code jdbcUrl}. */
    private static boolean isEndOf(String name, String typed) {
        return name.length() >= SHORTEST_PART
                && typed.length() - name.length() <= LONGEST_ADDITION
                && (typed.startsWith(name) || typed.endsWith(name));
    }

    /** A name without its letter case, hyphens and underscores. */
    static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }
}
