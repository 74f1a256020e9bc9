package io.stagecoach.formats;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.ValueException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites numbers of a known decimal separator with a point and no groups, which leaves {@link Conversion} nothing to guess. */
final class NumberSpelling {
    private final String separator;
    private final Pattern number;

    NumberSpelling(String separator) {
        if (!separator.equals(",") && !separator.equals(".")) {
            throw new IllegalArgumentException("`decimalSeparator` is \",\" or \".\"");
        }
        this.separator = separator;
        String group = "[" + (separator.equals(",") ? "." : ",") + " '\u00a0\u202f]";
        number = Pattern.compile("([^\\d.,]*+)(\\d{1,3}(?:" + group + "\\d{2}(?=" + group + "))*+(?:" + group
                + "\\d{3})++|\\d*+)(?:[" + separator + "](\\d*+))?([^.,]*+)");
    }

    boolean isComma() {
        return separator.equals(",");
    }

    String respell(String text) {
        Matcher parts = number.matcher(text);
        if (!parts.matches()
                || (!parts.group(4).isEmpty()
                        && Character.isDigit(parts.group(4).charAt(0)))) {
            throw new ValueException("it is no number with the `decimalSeparator` \"" + separator + "\"");
        }
        StringBuilder plain = new StringBuilder(parts.group(1));
        parts.group(2).chars().filter(Character::isDigit).forEach(plain::appendCodePoint);
        if (parts.group(3) != null) {
            plain.append('.').append(parts.group(3));
        }
        return plain.append(parts.group(4)).toString();
    }
}
