package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Finds the fields of one CSV record after another, eight bytes at a time and without copying them. */
final class CsvTokenizer {
    static final int MAX_FIELDS = 100_000;
    static final String MALFORMED = "text follows a closing quote. A quote inside a quoted field is written twice.";
    static final byte UNQUOTED = 0;
    static final byte QUOTED = 1;
    /** Quoted, with doubled quotes inside. */
    static final byte ESCAPED = 2;

    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long ABOVE_LINE_BREAKS = ONES * ('\r' + 1);

    private final Input input;
    private final byte[] delimiter;
    private final int quote;
    private ByteBuffer words = ByteBuffer.allocate(0);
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

    CsvTokenizer(Input input, String delimiter, int quote) {
        this.input = input;
        this.delimiter = delimiter.getBytes(UTF_8);
        this.quote = quote;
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

    void requireClosed() {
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
        String text = input.text(starts[index], ends[index]);
        if (kinds[index] != ESCAPED) {
            return text;
        }
        String mark = Character.toString(quote);
        return text.replace(mark + mark, mark);
    }

    /** Copies a field with its doubled quotes made single, and returns its length. */
    int unescape(int index, byte[] destination) {
        byte[] bytes = input.bytes;
        int length = 0;
        for (int at = starts[index]; at < ends[index]; at += bytes[at] == quote ? 2 : 1) {
            destination[length++] = bytes[at];
        }
        return length;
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
        if (words.array() != bytes) {
            words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        }
        innerLineBreaks = 0;
        malformed = false;
        unclosed = false;
        int fields = 0;
        int at = input.start;
        while (true) {
            if (fields == starts.length) {
                grow();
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

    private int scanQuoted(byte[] bytes, int from, int field) {
        starts[field] = from;
        kinds[field] = QUOTED;
        int at = from;
        while (true) {
            at = find(at, quote);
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

    private int skipSpaces(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] == ' ' && delimiter[0] != ' ') {
            at++;
        }
        return at;
    }

    /** The place of the next delimiter or line break. */
    private int fieldEnd(byte[] bytes, int from) {
        byte first = delimiter[0];
        for (int at = from; ; at++) {
            at = find(at, first);
            byte found = bytes[at];
            if (found == first ? delimiter.length == 1 || isDelimiter(bytes, at) : found == '\n' || found == '\r') {
                return at;
            }
        }
    }

    private boolean isDelimiter(byte[] bytes, int at) {
        return Arrays.equals(bytes, at, Math.min(at + delimiter.length, input.limit), delimiter, 0, delimiter.length);
    }

    /** The place of the next byte that is {@code wanted}, a line break or a lower control character. */
    private int find(int from, int wanted) {
        long pattern = ONES * (wanted & 0xFF);
        for (int at = from; ; at += Long.BYTES) {
            long word = words.getLong(at);
            long difference = word ^ pattern;
            // Subtracting borrows into the high bit of just those bytes that are too small, up to the first of them.
            long hits = (((difference - ONES) & ~difference) | ((word - ABOVE_LINE_BREAKS) & ~word)) & HIGH_BITS;
            if (hits != 0) {
                return at + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
    }

    private void grow() {
        if (starts.length == MAX_FIELDS) {
            throw input.failure(
                    "too-many-fields", input.line, "the row has more than the limit of " + MAX_FIELDS + " fields.");
        }
        int capacity = Math.min(2 * starts.length, MAX_FIELDS);
        starts = Arrays.copyOf(starts, capacity);
        ends = Arrays.copyOf(ends, capacity);
        kinds = Arrays.copyOf(kinds, capacity);
    }
}
