package io.stagecoach.stage.transform.text;

import io.stagecoach.api.ValueException;
import java.util.Arrays;

/** A pattern of SQL's LIKE: {@code %} is any text, and {@code _} one character. */
public final class LikePattern {
    private static final int MAX_LENGTH = 1_000;
    private static final int ANY_TEXT = -1;
    private static final int ANY_CHARACTER = -2;

    private final int[] items;

    /** @param escape the character that makes the next one plain, or empty text */
    public LikePattern(String pattern, String escape) {
        int[] points = pattern.codePoints().toArray();
        if (points.length > MAX_LENGTH || TextFunctions.length(escape) > 1) {
            throw new ValueException("a LIKE pattern has at most " + MAX_LENGTH + " characters, and its escape one");
        }
        int[] read = new int[points.length];
        int count = 0;
        int at = 0;
        while (at < points.length) {
            int point = points[at++];
            if (escape.indexOf(point) < 0) {
                read[count++] = point == '%' ? ANY_TEXT : point == '_' ? ANY_CHARACTER : point;
            } else if (at < points.length) {
                read[count++] = points[at++];
            } else {
                throw new ValueException("a LIKE pattern can't end with its escape character");
            }
        }
        items = Arrays.copyOf(read, count);
    }

    /** Only the last {@code %} is ever retried, so this takes at most the product of the two lengths. */
    public boolean matches(String text) {
        int item = 0;
        int at = 0;
        int retryItem = -1;
        int retryAt = 0;
        while (at < text.length()) {
            int point = text.codePointAt(at);
            if (item < items.length && items[item] == ANY_TEXT) {
                retryItem = ++item;
                retryAt = at;
            } else if (item < items.length && (items[item] == point || items[item] == ANY_CHARACTER)) {
                item++;
                at += Character.charCount(point);
            } else if (retryItem < 0) {
                return false;
            } else {
                retryAt += Character.charCount(text.codePointAt(retryAt));
                at = retryAt;
                item = retryItem;
            }
        }
        while (item < items.length && items[item] == ANY_TEXT) {
            item++;
        }
        return item == items.length;
    }
}
