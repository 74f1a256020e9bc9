package io.stagecoach.runtime.pipeline;

import java.util.List;
import java.util.regex.MatchResult;

/**
 * One <code>${kind:name}</code> in a value.
 *
 * @param kind {@code env}, {@code file} or {@code param}
 * @param before the value's text before it
 */
public record Reference(String kind, String name, String before) {
    /** The references in a value, but for those that are escaped. */
    public static List<Reference> in(String text) {
        return Substitution.REFERENCE
                .matcher(text)
                .results()
                .filter(found -> found.group(1).isEmpty())
                .map(found -> of(found, text))
                .toList();
    }

    /** The value's text apart from its references. */
    public static String without(String text) {
        return Substitution.REFERENCE.matcher(text).replaceAll("");
    }

    static Reference of(MatchResult found, String text) {
        // Only the nearest text says what a reference stands for, and a long value may have many.
        return new Reference(
                found.group(2),
                found.group(3).strip(),
                text.substring(Math.max(0, found.start() - 300), found.start()));
    }

    /** As a pipeline has it. */
    public String written() {
        return "${" + kind + ":" + name + "}";
    }
}
