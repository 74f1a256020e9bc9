package io.stagecoach.jdbc.naming;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a user probably meant. */
public final class Suggestion {
    private Suggestion() {}

    /** A sentence to append to a message, with a space before it; empty if no name is close. */
    public static String among(String given, List<String> names) {
        return among(given, names, Function.identity());
    }

    /** As above, where only a part of each candidate is compared. */
    public static <T> String among(String given, List<T> candidates, Function<T, String> part) {
        int best = Math.max(2, given.length() / 3) + 1;
        String sentence = "";
        for (T candidate : candidates) {
            int distance = LevenshteinDistance.getDefaultInstance()
                    .apply(given.toLowerCase(Locale.ROOT), part.apply(candidate).toLowerCase(Locale.ROOT));
            if (distance < best) {
                best = distance;
                sentence = " Did you mean \"" + candidate + "\"?";
            }
        }
        return sentence;
    }
}
