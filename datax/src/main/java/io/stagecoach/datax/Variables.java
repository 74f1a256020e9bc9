package io.stagecoach.datax;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables of a job, which DataX takes as {@code -Dname=value} and puts into the text before it is parsed. */
public final class Variables {
    private static final Pattern REFERENCE = Pattern.compile("\\$(?:\\{(\\w+)}|(\\w+))");

    /** Leaves out the dollars that SQL has of its own, as in {@code v$session}, {@code $1} and {@code $body$}. */
    private static final Pattern PLAIN_REFERENCE =
            Pattern.compile("\\$\\{(\\w+)}|(?<![\\w$])\\$([A-Za-z_]\\w*+)(?!\\$)");

    private Variables() {}

    /**
     * The values in text such as {@code -Dday=1 -Dname='a b'}, whose quotes and backslashes work as a shell's do.
     *
     * @throws IllegalArgumentException if it is anything else
     */
    public static Map<String, String> parse(String options) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String word : words(options)) {
            if (!word.startsWith("-D")) {
                throw new IllegalArgumentException(
                        "each word of a job's parameters is -Dname=value. Put a value with spaces in quotes.");
            }
            String[] parts = word.substring(2).split("=", 2);
            values.put(parts[0], parts.length == 1 ? "" : parts[1]);
        }
        return values;
    }

    private static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        char quote = 0;
        for (int at = 0; at < text.length(); at++) {
            char unit = text.charAt(at);
            if (unit == '\\'
                    && quote != '\''
                    && at + 1 < text.length()
                    && (quote == 0 || "\"\\$`".indexOf(text.charAt(at + 1)) >= 0)) {
                word.append(text.charAt(++at));
            } else if (quote == 0 ? unit == '"' || unit == '\'' : unit == quote) {
                quote = quote == 0 ? unit : 0;
            } else if (quote == 0 && Character.isWhitespace(unit)) {
                words.add(word.toString());
                word.setLength(0);
            } else {
                word.append(unit);
            }
        }
        if (quote != 0) {
            throw new IllegalArgumentException("a quote in the job's parameters is never closed");
        }
        words.add(word.toString());
        words.removeIf(String::isEmpty);
        return words;
    }

    /** The references that were left in filled text for want of a value. */
    static List<String> unset(String filled, Map<String, String> values) {
        return PLAIN_REFERENCE
                .matcher(filled)
                .results()
                .filter(found -> valueOf(found, values).isBlank())
                .map(MatchResult::group)
                .toList();
    }

    private static String valueOf(MatchResult reference, Map<String, String> values) {
        return values.getOrDefault(reference.group(reference.group(1) == null ? 2 : 1), "");
    }

    /** A reference to a variable that is unset or blank stays as it is. */
    static String fill(String text, Map<String, String> values) {
        if (values.isEmpty()) {
            return text;
        }
        return REFERENCE.matcher(text).replaceAll(found -> {
            String value = valueOf(found, values);
            return Matcher.quoteReplacement(value.isBlank() ? found.group() : value);
        });
    }
}
