package io.stagecoach.jdbc.template;

import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.SqlSyntax.Feature;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An option's SQL, and where its strings, names and comments end. */
record SqlText(String text, SqlSyntax syntax, String option) {
    /** Stands for a value while the text is scanned. SQL can't hold it. */
    static final char VALUE = '\0';

    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\d_]*)?\\$");

    /** Where the dollar-quoted string that starts here ends; here, if there is none. */
    int dollarQuotedEnd(int position) {
        Matcher tag = DOLLAR_TAG.matcher(text).region(position, text.length());
        if (!syntax.has(Feature.DOLLAR_QUOTES) || inWord(position - 1) || !tag.lookingAt()) {
            return position;
        }
        int close = text.indexOf(tag.group(), tag.end());
        if (close < 0) {
            throw refuse("has a " + tag.group() + " that is never closed");
        }
        if (text.substring(position, close).indexOf(VALUE) >= 0) {
            throw refuse("substitutes a value between " + tag.group() + " quotes, where it could become code");
        }
        return close + tag.group().length();
    }

    int quotedEnd(int position, char quote, boolean backslashes) {
        for (int index = position + 1; index < text.length(); index++) {
            char next = text.charAt(index);
            char after = index + 1 < text.length() ? text.charAt(index + 1) : ' ';
            if (next == '\\' && backslashes) {
                if (after == VALUE) {
                    throw refuse("has a backslash just before a substituted value");
                }
                index++;
            } else if (next == quote) {
                if (after != quote) {
                    return index + 1;
                }
                index++;
            }
        }
        throw refuse("has a " + quote + " that is never closed");
    }

    /** Where the comment that starts here ends; here, if there is none. */
    int commentEnd(int position) {
        boolean hashes = syntax.has(Feature.HASH_COMMENTS);
        boolean dashes = text.startsWith("--", position)
                && (!hashes || position + 2 == text.length() || Character.isWhitespace(text.charAt(position + 2)));
        int end = position;
        if (dashes || (hashes && text.charAt(position) == '#')) {
            while (end < text.length() && text.charAt(end) != '\n' && (hashes || text.charAt(end) != '\r')) {
                end++;
            }
        } else if (text.startsWith("/*", position)) {
            end += 2;
            for (int open = 1; open > 0; ) {
                if (end >= text.length()) {
                    throw refuse("has a comment that is never closed");
                }
                boolean opens = syntax.has(Feature.NESTED_COMMENTS) && text.startsWith("/*", end);
                int change = text.startsWith("*/", end) ? -1 : opens ? 1 : 0;
                open += change;
                end += change == 0 ? 1 : 2;
            }
        }
        return end;
    }

    boolean inWord(int index) {
        return index >= 0 && text.charAt(index) != VALUE && Character.isJavaIdentifierPart(text.charAt(index));
    }

    StageException refuse(String problem) {
        return new StageException("bad-sql", "`" + option + "` " + problem).atOption(option);
    }
}
