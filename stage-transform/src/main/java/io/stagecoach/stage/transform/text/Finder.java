package io.stagecoach.stage.transform.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies one regular expression to one text after another, each within a time limit; for one thread. */
public final class Finder {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** No pattern takes long on so few characters. */
    private static final int SHORT = 100;

    private final Matcher matcher;
    private final @Nullable SimplePattern simple;
    private final Duration patience;
    private boolean foundSimply;

    /** @throws IllegalArgumentException with the reason, if the pattern can't be used */
    public Finder(String pattern, boolean ignoreCase) {
        this(Patterns.compile(pattern, ignoreCase), PATIENCE);
    }

    Finder(Pattern pattern, Duration patience) {
        this.matcher = pattern.matcher("");
        this.simple = SimplePattern.of(pattern);
        this.patience = patience;
    }

    public int groupCount() {
        return matcher.groupCount();
    }

    public Map<String, Integer> namedGroups() {
        return matcher.pattern().namedGroups();
    }

    /** Whether all of the text matches, or else any part. */
    public boolean match(String text, boolean whole) {
        int end = simple == null ? SimplePattern.UNDECIDED : simple.match(text, whole);
        foundSimply = end >= 0;
        if (end != SimplePattern.UNDECIDED) {
            return foundSimply;
        }
        return whole ? over(text).matches() : over(text).find();
    }

    /** A group of the last {@link #match}; null if it took no part. */
    public @Nullable String group(int group) {
        return simple != null && foundSimply ? simple.group(group) : matcher.group(group);
    }

    /** A matcher at the start of the text, for finding every match. */
    public Matcher over(String text) {
        return matcher.reset(text.length() <= SHORT ? text : new TimedText(text, patience));
    }
}
