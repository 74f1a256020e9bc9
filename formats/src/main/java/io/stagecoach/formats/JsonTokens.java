package io.stagecoach.formats;

/** Finds the ends of JSON's usual tokens in bytes, and declines all others; for one thread. */
final class JsonTokens {
    static final int DECLINED = -1;

    /** Deeper values are declined, so that the limit on nesting is applied to the whole record. */
    static final int MAX_DEPTH = 100;

    private static final int MAX_DIGITS = 18;

    /** The letters of the escapes that are the only way to spell their characters, and those characters. */
    private static final String ESCAPES = "\"\\nrtbf";

    private static final String ESCAPED = "\"\\\n\r\t\b\f";

    private final Utf8Check utf8 = new Utf8Check();
    private final Words words = new Words();
    byte[] bytes = new byte[0];
    int end;

    /** Whether the last string has escapes. */
    boolean escaped;

    /** The last number without its point. */
    long unscaled;

    /** How many digits it has after the point. */
    int scale;

    void use(byte[] text, int to) {
        bytes = text;
        words.use(text);
        end = to;
    }

    /** The place after the closing quote of a string that is valid UTF-8. */
    int stringEnd(int quote) {
        escaped = false;
        int at = words.skipPlainAscii(quote + 1, end);
        for (int seen = 0; at < end; at++) {
            byte unit = bytes[at];
            if (unit == '"') {
                return seen >= 0 || utf8.isValid(bytes, quote, at) ? at + 1 : DECLINED;
            } else if (unit == '\\' && ESCAPES.indexOf(peek(at + 1)) >= 0) {
                escaped = true;
                at++;
            } else if (unit == '\\' || (unit >= 0 && unit < ' ')) {
                break;
            }
            seen |= unit;
        }
        return DECLINED;
    }

    /** Copies the inside of a string that was not declined, with characters for escapes, and returns its length. */
    int unescape(int from, int to, byte[] destination) {
        int length = 0;
        for (int at = from; at < to; at++) {
            byte unit = bytes[at];
            destination[length++] = unit == '\\' ? (byte) ESCAPED.charAt(ESCAPES.indexOf(bytes[++at])) : unit;
        }
        return length;
    }

    /** The end of a number that fits a {@code long}, has no exponent, and is not a negative zero. */
    int numberEnd(int from) {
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
        scale = point < 0 ? 0 : at - point - 1;
        unscaled = negative ? -digits : digits;
        boolean usual = whole > 0
                && (whole == 1 || bytes[start] != '0')
                && (point < 0 || scale > 0)
                && whole + scale <= MAX_DIGITS
                && !(negative && digits == 0)
                && (peek(at) | ' ') != 'e';
        return usual ? at : DECLINED;
    }

    /** The end of {@code true}, {@code false} or {@code null}. */
    int wordEnd(int from) {
        byte[] text = bytes;
        if (from + 4 > end) {
            return DECLINED;
        } else if (text[from] == 'n') {
            return text[from + 1] == 'u' && text[from + 2] == 'l' && text[from + 3] == 'l' ? from + 4 : DECLINED;
        } else if (text[from] == 't') {
            return text[from + 1] == 'r' && text[from + 2] == 'u' && text[from + 3] == 'e' ? from + 4 : DECLINED;
        }
        boolean matches = text[from] == 'f' && text[from + 1] == 'a' && text[from + 2] == 'l' && text[from + 3] == 's';
        return matches && peek(from + 4) == 'e' ? from + 5 : DECLINED;
    }

    /** The comma or brace after a member's value of any kind, if that value is valid JSON and UTF-8. */
    int valueEnd(int from) {
        int depth = 0;
        boolean quoted = false;
        for (int at = from; at < end && depth <= MAX_DEPTH; at++) {
            byte unit = bytes[at];
            if (unit == '"') {
                quoted = !quoted;
            } else if (quoted) {
                at += unit == '\\' ? 1 : 0;
            } else if (depth == 0 && (unit == ',' || unit == '}')) {
                return utf8.isValid(bytes, from, at) ? at : DECLINED;
            } else if (unit == '{' || unit == '[') {
                depth++;
            } else if (unit == '}' || unit == ']') {
                depth--;
            }
        }
        return DECLINED;
    }

    int skipSpaces(int from) {
        int at = from;
        while (at < end
                && bytes[at] <= ' '
                && (bytes[at] == ' ' || bytes[at] == '\n' || bytes[at] == '\r' || bytes[at] == '\t')) {
            at++;
        }
        return at;
    }

    /** The byte at a place, or zero past the end. */
    int peek(int at) {
        return at < end ? bytes[at] : 0;
    }
}
