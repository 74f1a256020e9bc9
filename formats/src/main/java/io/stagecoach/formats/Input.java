package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Row;
import io.stagecoach.api.StageException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Named text that a reader works through, with the record at hand in memory; for one thread. */
public final class Input {
    /** From this length on, a record is worth waiting for more of before it is scanned again. */
    private static final int LONG_RECORD = 1 << 15;

    private final String name;
    private final Utf8Input in;
    private final Rejects rejects;
    private final Words words = new Words();
    private long dropped;

    /** The text, which has a line feed at {@link #limit} to stop scans, and room to read a word there. */
    byte[] bytes;

    /** Where the text that has not been consumed starts. */
    int start;

    int limit;
    boolean ended;

    /** The line that {@link #start} is on. */
    long line = 1;

    /** @param name what messages and error rows call the text */
    public Input(String name, Utf8Input in, Rejects rejects) {
        this.name = name;
        this.in = in;
        this.rejects = rejects;
        bytes = new byte[in.chunk() + Long.BYTES];
        bytes[0] = '\n';
    }

    /** What {@code other} has in memory, to be read ahead of it. */
    Input(Input other) {
        name = other.name;
        in = other.in;
        rejects = Rejects.IGNORE;
        bytes = other.bytes;
        start = other.start;
        limit = other.limit;
        line = other.line;
        ended = true;
    }

    public String name() {
        return name;
    }

    /** How many bytes of UTF-8 have been consumed. */
    public long consumed() {
        return dropped + start;
    }

    /** Reads more text, or sets {@link #ended}. The text that has not been consumed moves to the front. */
    void fill() throws IOException {
        int pending = limit - start;
        if (pending >= Limits.RECORD_BYTES) {
            throw failure("record-too-large", line, Limits.recordTooLarge());
        }
        byte[] old = bytes;
        int capacity = bytes.length - Long.BYTES;
        if (pending > capacity / 2 && capacity < Limits.RECORD_BYTES) {
            capacity = capacity > Limits.RECORD_BYTES / 4 ? Limits.RECORD_BYTES : 2 * capacity;
            bytes = new byte[capacity + Long.BYTES];
        }
        System.arraycopy(old, start, bytes, 0, pending);
        dropped += start;
        start = 0;
        limit = pending;
        // A long record is scanned again after each fill, so each fill doubles it.
        int wanted = pending < LONG_RECORD ? pending + 1 : Math.min(2 * pending, capacity);
        try {
            while (limit < wanted && !ended) {
                int count = in.read(bytes, limit, capacity - limit);
                ended = count < 0;
                limit += Math.max(count, 0);
            }
        } catch (CharacterCodingException e) {
            throw failure(
                            "bad-encoding",
                            line + lineBreaks(0, limit),
                            "the text is not valid " + in.encoding().name()
                                    + ". Name its encoding with the option `encoding`, such as windows-1252 or GBK.")
                    .atOption("encoding");
        }
        bytes[limit] = '\n';
    }

    /** Consumes the text up to the end of the line with this number. */
    void skipLines(int last) throws IOException {
        while (line <= last && hasMore()) {
            endLine(lineEnd());
        }
    }

    /** Whether any text is left. */
    boolean hasMore() throws IOException {
        if (start == limit && !ended) {
            fill();
        }
        return start < limit;
    }

    /** Whether the next record has to be waited for, if the stream is a pipe. */
    public boolean isDrained() throws IOException {
        return start == limit && (ended || in.available() == 0);
    }

    /** Where the line at {@link #start} ends, once it and its line break are in memory. */
    int lineEnd() throws IOException {
        while (true) {
            words.use(bytes);
            int at = words.find(start, '\n');
            while (bytes[at] != '\n' && bytes[at] != '\r') {
                at = words.find(at + 1, '\n');
            }
            if (isWholeLine(at)) {
                return at;
            }
            fill();
        }
    }

    /** Whether a scan that stopped at a line break has seen all of it, and not just the end of memory. */
    boolean isWholeLine(int end) {
        return ended || end + (bytes[end] == '\r' ? 1 : 0) < limit;
    }

    /** Consumes the text up to the line break at {@code end}, and the break. */
    void endLine(int end) {
        start = Math.min(limit, end + (bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1));
        line++;
    }

    int lineBreaks(int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            if (bytes[at] == '\n' || (bytes[at] == '\r' && (at + 1 == limit || bytes[at + 1] != '\n'))) {
                count++;
            }
        }
        return count;
    }

    String text(int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }

    StageException failure(String code, long atLine, String cause) {
        return new StageException(code, place(atLine) + cause);
    }

    /** Rejects a record that has no fields to show, as its text and place. */
    void reject(String code, long atLine, String text, String cause) {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("file", name);
        values.put("line", atLine);
        values.put("text", text);
        rejects.reject(Row.of(values), code, null, place(atLine) + cause);
    }

    private String place(long atLine) {
        return name + ", line " + atLine + ": ";
    }
}
