package io.stagecoach.stage.transform.text;

import io.stagecoach.api.ValueException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/**
 * The everyday functions on text. Places count from 0, in code points, and nothing depends on a locale. Each throws
 * {@link ValueException} for an argument or a result that is out of range.
 */
public final class TextFunctions {
    /** The most characters that padding or repeating makes. */
    public static final int MAX_PADDED = 1_000_000;

    /** The most UTF-16 units that joining or replacing makes. */
    public static final int MAX_LENGTH = 16_000_000;

    private TextFunctions() {}

    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The characters from {@code start} up to {@code end}, as far as the text has them. */
    public static String slice(String text, long start, long end) {
        int from = offset(text, start);
        return text.substring(from, Math.max(from, offset(text, end)));
    }

    /** The text with {@code count} characters from {@code start} on replaced, as far as it has them. */
    public static String overlay(String text, String replacement, long start, long count) {
        if (start < 0 || count < 0) {
            throw new ValueException("the part to replace starts before the text, or has a negative length");
        }
        return join(
                "",
                List.of(slice(text, 0, start), replacement, slice(text, Math.addExact(start, count), Long.MAX_VALUE)));
    }

    /** Where a part is first found, or -1. */
    public static int indexOf(String text, String part) {
        int index = text.indexOf(part);
        return index < 0 ? -1 : text.codePointCount(0, index);
    }

    /** The text filled to a length, or its first characters if it is longer. Empty filling fills nothing. */
    public static String pad(String text, long length, String filling, boolean left) {
        requirePaddable(length);
        int missing = (int) Math.max(0, length) - length(text);
        if (missing <= 0 || filling.isEmpty()) {
            return slice(text, 0, length);
        }
        String padding = slice(filling.repeat(missing / length(filling) + 1), 0, missing);
        return left ? padding + text : text + padding;
    }

    public static String repeat(String text, long times) {
        requirePaddable(times);
        requirePaddable(Math.max(0, times) * length(text));
        return text.repeat((int) Math.max(0, times));
    }

    /** The text without any of the given characters at its start, its end or both. */
    public static String trim(String text, String characters, boolean start, boolean end) {
        int from = 0;
        int to = text.length();
        while (start && from < to && characters.indexOf(text.codePointAt(from)) >= 0) {
            from += Character.charCount(text.codePointAt(from));
        }
        while (end && from < to && characters.indexOf(text.codePointBefore(to)) >= 0) {
            to -= Character.charCount(text.codePointBefore(to));
        }
        return text.substring(from, to);
    }

    /** Replaces every occurrence of a part; an empty part occurs nowhere. */
    public static String replace(String text, String part, String replacement) {
        if (replacement.length() > part.length()) {
            requireLength(text.length()
                    + (long) StringUtils.countMatches(text, part) * (replacement.length() - part.length()));
        }
        return part.isEmpty() ? text : text.replace(part, replacement);
    }

    public static String join(String separator, List<String> parts) {
        long length = (long) separator.length() * (parts.size() - 1);
        for (String part : parts) {
            length += part.length();
        }
        requireLength(length);
        return String.join(separator, parts);
    }

    /** The parts between separators, empty ones too. An empty separator occurs nowhere. */
    public static List<String> split(String text, String separator) {
        List<String> parts = new ArrayList<>();
        split(text, separator, parts::add);
        return parts;
    }

    /** The same, handing over each part as it is made. */
    public static void split(String text, String separator, Consumer<String> parts) {
        int start = 0;
        int end = separator.isEmpty() ? -1 : text.indexOf(separator);
        while (end >= 0) {
            parts.accept(text.substring(start, end));
            start = end + separator.length();
            end = text.indexOf(separator, start);
        }
        parts.accept(text.substring(start));
    }

    public static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }

    public static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    public static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    /**
     * A digest in lower-case hexadecimal.
     *
     * @param algorithm {@code md5}, {@code sha1}, {@code sha256} or {@code sha512}, in any case
     */
    public static String digest(String algorithm, byte[] bytes) {
        String name = upper(algorithm).replace("-", "").replace("SHA", "SHA-");
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(name).digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new ValueException("there is no digest \"" + algorithm + "\"");
        }
    }

    /** Refuses a result that would have more than {@link #MAX_LENGTH} units. */
    public static void requireLength(long length) {
        if (length > MAX_LENGTH) {
            throw new ValueException("the text would be longer than " + MAX_LENGTH + " characters");
        }
    }

    private static void requirePaddable(long length) {
        if (length > MAX_PADDED) {
            throw new ValueException("text can be padded or repeated to " + MAX_PADDED + " characters at most");
        }
    }

    private static int offset(String text, long place) {
        if (place <= 0) {
            return 0;
        }
        return place >= length(text) ? text.length() : text.offsetByCodePoints(0, (int) place);
    }
}
