package io.stagecoach.stage.transform.columns;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps with a name that is misspelt. */
public final class NearNames {
    private static final int MOST_LISTED = 20;

    private NearNames() {}

    /** The end of a message, which offers the nearest name, or all if they are few. */
    public static String hint(String typed, Collection<String> names) {
        LevenshteinDistance near = new LevenshteinDistance(Math.max(2, typed.length() / 3));
        Function<String, Integer> distance =
                name -> near.apply(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        String all =
                names.isEmpty() || names.size() > MOST_LISTED ? "" : " There are " + String.join(", ", names) + ".";
        return names.stream()
                .filter(name -> distance.apply(name) >= 0 && distance.apply(name) < name.length())
                .min(Comparator.comparing(distance))
                .map(name -> " Did you mean \"" + name + "\"?")
                .orElse(all);
    }
}
