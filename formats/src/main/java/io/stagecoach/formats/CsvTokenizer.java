package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;

/** Finds the fields of one CSV record after another, eight bytes at a time and without copying them. */
final class CsvTokenizer {
    static final String MALFORMED = "text follows a closing quote. A quote inside a quoted field is written twice.";
    static final byte UNQUOTED = 0;
    static final byte QUOTED = 1;
    /** Quoted, with doubled quotes inside. */
    static final byte ESCAPED = 2;

    private final Input input;
    private final byte[] delimiter;
    private final int quote;
    private final byte[] nullText;
    private final Words words = new Words();
    private byte[] unescaped = new byte[0];
    private int recordStart;
    private int recordEnd;
    private int innerLineBreaks;

    int count;
    int[] starts = new int[16];
    int[] ends = new int[16];
    byte[] kinds = new byte[16];

    /** The line that the record starts on. */
    long line;

    /** Whether text follows a closing quote. */
    boolean malformed;

    /** Whether the input ended inside quotes. */
    boolean unclosed;

    /** Whether the record has more fields than the limit, so that only the first are known. */
    boolean tooWide;

    /** The value that was {@linkplain #select selected} is this array's range from {@link #from} to {@link #to}. */
    byte[] value = unescaped;

    int from;
    int to;

    CsvTokenizer(Input input, String delimiter, CsvSyntax syntax) {
        this.input = input;
        this.delimiter = delimiter.getBytes(UTF_8);
        this.quote = syntax.quoteByte();
        this.nullText = syntax.nullText().getBytes(UTF_8);
    }

    /** Moves to the next record, if there is one. The last one's bytes are no longer valid. */
    boolean next() throws IOException {
        if (!input.hasMore()) {
            return false;
        }
        while (!scanRecord()) {
            input.fill();
        }
        line = input.line;
        recordStart = input.start;
        input.line += innerLineBreaks;
        input.endLine(recordEnd);
        return true;
    }

    /** Throws if what follows the record can't be trusted. */
    void requireWhole() {
        if (tooWide) {
            throw input.failure("too-many-fields", line, Limits.TOO_MANY_FIELDS + ".");
        }
        if (unclosed) {
            throw input.failure(
                    "unclosed-quote",
                    line,
                    "a quote is still open at the end of the file. If quotes are ordinary text here, set `quote: \"\"`.");
        }
    }

    /** The record as it stands in the input. */
    String text() {
        return input.text(recordStart, recordEnd);
    }

    String field(int index) {
        select(index);
        return new String(value, from, to - from, UTF_8);
    }

    /** Makes a field the {@link #value}, with its doubled quotes made single. */
    void select(int index) {
        byte[] bytes = input.bytes;
        if (kinds[index] != ESCAPED) {
            value = bytes;
            from = starts[index];
            to = ends[index];
            return;
        }
        if (unescaped.length < ends[index] - starts[index]) {
            unescaped = new byte[(ends[index] - starts[index]) / 4 * 5 + 4];
        }
        value = unescaped;
        int length = 0;
        for (int at = starts[index]; at < ends[index]; at += bytes[at] == quote ? 2 : 1) {
            value[length++] = bytes[at];
        }
        from = 0;
        to = length;
    }

    /** Whether the {@link #value}, which is of this field, is the {@code nullText}, and that is not empty. */
    boolean isNullText(int index) {
        if (nullText.length == 0) {
            return false;
        }
        return kinds[index] == UNQUOTED
                ? Arrays.equals(value, from, to, nullText, 0, nullText.length)
                : from == to && nullText[0] == quote;
    }

    /** Whether the fields from {@code first} on hold nothing but unquoted spaces. */
    boolean isBlankFrom(int first) {
        for (int index = first; index < count; index++) {
            if (kinds[index] != UNQUOTED || !isEmpty(index)) {
                return false;
            }
        }
        return true;
    }

    /** Whether a field holds nothing but spaces. */
    boolean isEmpty(int index) {
        int at = starts[index];
        while (at < ends[index] && input.bytes[at] == ' ') {
            at++;
        }
        return at == ends[index];
    }

    /** Returns false if the record runs past what is in memory. */
    private boolean scanRecord() {
        byte[] bytes = input.bytes;
        words.use(bytes);
        tooWide = false;
        innerLineBreaks = 0;
        malformed = false;
        unclosed = false;
        int fields = 0;
        int at = input.start;
        while (true) {
            if (fields == starts.length && !grow()) {
                tooWide = true;
                fields--;
            }
            int first = skipSpaces(bytes, at);
            if (bytes[first] == quote) {
                at = scanQuoted(bytes, first + 1, fields);
            } else {
                starts[fields] = at;
                at = fieldEnd(bytes, at);
                ends[fields] = at;
                kinds[fields] = UNQUOTED;
            }
            fields++;
            if (bytes[at] != delimiter[0]) {
                count = fields;
                recordEnd = at;
                return input.isWholeLine(at);
            }
            at += delimiter.length;
        }
    }

    private int scanQuoted(byte[] bytes, int start, int field) {
        starts[field] = start;
        kinds[field] = QUOTED;
        int at = start;
        while (true) {
            at = words.find(at, quote);
            ends[field] = at;
            if (at == input.limit) {
                unclosed = true;
                return at;
            }
            byte found = bytes[at++];
            if (found != quote) {
                innerLineBreaks += input.lineBreaks(at - 1, at);
            } else if (bytes[at] == quote) {
                kinds[field] = ESCAPED;
                at++;
            } else {
                at = skipSpaces(bytes, at);
                int end = fieldEnd(bytes, at);
                malformed |= end != at;
                return end;
            }
        }
    }

    private int skipSpaces(byte[] bytes, int start) {
        int at = start;
        while (bytes[at] == ' ' && delimiter[0] != ' ') {
            at++;
        }
        return at;
    }

    /** The place of the next delimiter or line break. */
    private int fieldEnd(byte[] bytes, int start) {
        byte first = delimiter[0];
        for (int at = start; ; at++) {
            at = words.find(at, first);
            byte found = bytes[at];
            if (found == first ? delimiter.length == 1 || isDelimiter(bytes, at) : found == '\n' || found == '\r') {
                return at;
            }
        }
    }

    private boolean isDelimiter(byte[] bytes, int at) {
        return Arrays.equals(bytes, at, Math.min(at + delimiter.length, input.limit), delimiter, 0, delimiter.length);
    }

    private boolean grow() {
        if (starts.length == Limits.FIELDS) {
            return false;
        }
        int capacity = Math.min(2 * starts.length, Limits.FIELDS);
        starts = Arrays.copyOf(starts, capacity);
        ends = Arrays.copyOf(ends, capacity);
        kinds = Arrays.copyOf(kinds, capacity);
        return true;
    }
}
