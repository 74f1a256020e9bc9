package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.formats.RowColumns.Slot;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Moves the members of a JSON object from its bytes into columns, with no object for a usual value; for one thread.
 * {@link JsonValues} reads the other values, and judges whatever is declined here.
 */
public final class JsonScanner {
    private static final int DECLINED = -1;
    private static final int MAX_DIGITS = 18;

    /** Deeper values are declined, so that the limit on nesting is applied to the whole object. */
    private static final int MAX_DEPTH = 100;

    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final RowColumns row;
    private final Utf8Check utf8 = new Utf8Check();
    private byte[] bytes = new byte[0];
    private ByteBuffer words = ByteBuffer.wrap(bytes);
    private int end;

    public JsonScanner(RowColumns row) {
        this.row = row;
    }

    /** Gives the current row, which is empty, the members of the object; or leaves it empty and returns false. */
    public boolean add(byte[] text, int from, int to) {
        if (text != bytes) {
            bytes = text;
            words = ByteBuffer.wrap(text).order(ByteOrder.LITTLE_ENDIAN);
        }
        end = to;
        int at = skipSpaces(from);
        if (peek(at) != '{') {
            return false;
        }
        if (members(at + 1)) {
            return true;
        }
        row.dropRow();
        return false;
    }

    private boolean members(int from) {
        Slot previous = null;
        for (int at = from; ; at++) {
            at = skipSpaces(at);
            Slot slot = peek(at) == '"' ? name(at + 1, previous) : null;
            ColumnBuilder column = slot == null ? null : row.claim(slot);
            if (slot == null || column == null) {
                return false;
            }
            at = skipSpaces(at + slot.utf8.length + 2);
            at = peek(at) == ':' ? value(skipSpaces(at + 1), column) : DECLINED;
            if (at == DECLINED) {
                return false;
            }
            at = skipSpaces(at);
            if (peek(at) != ',') {
                return peek(at) == '}' && skipSpaces(at + 1) == end;
            }
            previous = slot;
        }
    }

    /** Objects mostly have their names in the order of the last one, so that is tried first. */
    private @Nullable Slot name(int from, @Nullable Slot previous) {
        Slot expected = previous == null ? row.first : previous.next;
        if (expected != null) {
            int to = from + expected.utf8.length;
            if (peek(to) == '"' && Arrays.equals(bytes, from, to, expected.utf8, 0, to - from)) {
                return expected;
            }
        }
        int to = plainEnd(from);
        if (to == DECLINED) {
            return null;
        }
        Slot found = row.slot(new String(bytes, from, to - from, UTF_8));
        if (previous == null) {
            row.first = found;
        } else {
            previous.next = found;
        }
        return found;
    }

    /** Adds the value and returns its end. */
    private int value(int from, ColumnBuilder column) {
        int first = peek(from);
        int to;
        if (first == '"') {
            to = text(from + 1, column);
        } else if (first == 't' && isWord(from, "true")) {
            column.addBoolean(true);
            to = from + 4;
        } else if (first == 'f' && isWord(from, "false")) {
            column.addBoolean(false);
            to = from + 5;
        } else if (first == 'n' && isWord(from, "null")) {
            column.addNull();
            to = from + 4;
        } else {
            to = number(from, column);
        }
        return to == DECLINED ? unusual(from, column) : to;
    }

    private int text(int from, ColumnBuilder column) {
        int to = plainEnd(from);
        if (to == DECLINED) {
            return DECLINED;
        }
        if (column.type().kind() == Type.Kind.TEXT) {
            column.addBytes(bytes, from, to - from);
        } else {
            column.add(new String(bytes, from, to - from, UTF_8));
        }
        return to + 1;
    }

    private int number(int from, ColumnBuilder column) {
        boolean negative = peek(from) == '-';
        int start = negative ? from + 1 : from;
        int point = -1;
        long digits = 0;
        int at = start;
        for (; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (bytes[at] == '.' && point < 0) {
                point = at;
            } else {
                break;
            }
        }
        int whole = (point < 0 ? at : point) - start;
        int scale = point < 0 ? 0 : at - point - 1;
        if (whole == 0
                || (whole > 1 && bytes[start] == '0')
                || whole + scale > MAX_DIGITS
                || (negative && digits == 0)
                || (peek(at) | ' ') == 'e') {
            return DECLINED;
        }
        if (point < 0) {
            column.addLong(negative ? -digits : digits);
        } else if (scale > 0 && column.type().kind() == Type.Kind.DECIMAL) {
            column.addDecimal(negative ? -digits : digits, scale);
        } else {
            return DECLINED;
        }
        return at;
    }

    private int unusual(int from, ColumnBuilder column) {
        int to = valueEnd(from);
        if (to == DECLINED || !utf8.isValid(bytes, from, to)) {
            return DECLINED;
        }
        try {
            column.add(JsonValues.any(bytes, from, to));
            return to;
        } catch (IOException | ValueException e) {
            return DECLINED;
        }
    }

    /** The comma or brace after a member's value, if the value is valid. */
    private int valueEnd(int from) {
        int depth = 0;
        boolean quoted = false;
        for (int at = from; at < end && depth <= MAX_DEPTH; at++) {
            byte unit = bytes[at];
            if (unit == '"') {
                quoted = !quoted;
            } else if (quoted) {
                at += unit == '\\' ? 1 : 0;
            } else if (depth == 0 && (unit == ',' || unit == '}')) {
                return at;
            } else if (unit == '{' || unit == '[') {
                depth++;
            } else if (unit == '}' || unit == ']') {
                depth--;
            }
        }
        return DECLINED;
    }

    /** The closing quote of a string that is valid UTF-8 and has no escapes. */
    private int plainEnd(int from) {
        int at = from;
        while (at + Long.BYTES <= end) {
            long word = words.getLong(at);
            long quotes = word ^ (ONES * '"');
            long escapes = word ^ (ONES * '\\');
            // The lowest high bit marks the first quote, backslash, control character or byte beyond ASCII.
            long hits = ((quotes - ONES) | (escapes - ONES) | (word - ONES * ' ') | word) & HIGH_BITS;
            if (hits != 0) {
                at += Long.numberOfTrailingZeros(hits) >>> 3;
                break;
            }
            at += Long.BYTES;
        }
        for (int seen = 0; at < end; at++) {
            byte unit = bytes[at];
            if (unit == '"') {
                return seen >= 0 || utf8.isValid(bytes, from, at) ? at : DECLINED;
            } else if (unit == '\\' || (unit >= 0 && unit < ' ')) {
                break;
            }
            seen |= unit;
        }
        return DECLINED;
    }

    private boolean isWord(int from, String word) {
        for (int index = 1; index < word.length(); index++) {
            if (peek(from + index) != word.charAt(index)) {
                return false;
            }
        }
        return true;
    }

    private int skipSpaces(int from) {
        int at = from;
        while (at < end
                && bytes[at] <= ' '
                && (bytes[at] == ' ' || bytes[at] == '\n' || bytes[at] == '\r' || bytes[at] == '\t')) {
            at++;
        }
        return at;
    }

    private int peek(int at) {
        return at < end ? bytes[at] : 0;
    }
}
