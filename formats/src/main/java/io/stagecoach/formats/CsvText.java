package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Column;
import java.util.Arrays;

/** CSV in the making, which marks and quotes each field as far as it needs; for one thread. */
final class CsvText {
    private final CsvSyntax syntax;
    private final byte[] delimiter;
    private final byte[] nullText;
    private final int quote;
    private final Words words = new Words();

    /** It always has room for a word to be read at {@link #size}. */
    byte[] bytes = new byte[0];

    int size;

    CsvText(CsvSyntax syntax) {
        this.syntax = syntax;
        delimiter = syntax.delimiterOrComma().getBytes(UTF_8);
        nullText = syntax.nullText().getBytes(UTF_8);
        quote = syntax.quoteByte();
        reserve(0);
    }

    /** Whether numbers, times and other text that a program spells can never need quotes. */
    boolean leavesFiguresAlone() {
        return nullText.length == 0
                && CsvSyntax.USUAL_DELIMITERS.indexOf(delimiter[0]) >= 0
                && (quote == '"' || syntax.quote().isEmpty());
    }

    void put(byte[] text) {
        reserve(text.length);
        System.arraycopy(text, 0, bytes, size, text.length);
        size += text.length;
    }

    void put(Column text, int row) {
        int length = text.length(row);
        reserve(length);
        text.copyBytes(row, bytes, size);
        size += length;
    }

    void putNull() {
        if (nullText.length > 0) {
            put(nullText);
        }
    }

    void putDelimiter() {
        if (delimiter.length == 1 && size + Long.BYTES < bytes.length) {
            bytes[size++] = delimiter[0];
        } else {
            put(delimiter);
        }
    }

    /** Marks the row at the end as one of NULLs, if it is nothing but the delimiters between so many fields. */
    void markIfBlank(int rowStart, int fields) {
        if (size - rowStart == (fields - 1) * delimiter.length && !syntax.plain()) {
            size = rowStart;
            put(CsvMarks.NULL_ROW.getBytes(UTF_8));
            for (int field = 1; field < fields; field++) {
                putDelimiter();
            }
        }
    }

    /**
     * Marks and quotes the field at the end, and returns false if it needs a quote and there is none.
     *
     * @param mayMislead whether a reader could take another usual delimiter in it for the file's
     */
    boolean finishField(int from, boolean freeText, boolean mayMislead) {
        if (freeText && !syntax.plain() && CsvMarks.needsApostrophe(bytes, from, size)) {
            reserve(1);
            System.arraycopy(bytes, from, bytes, from + 1, size++ - from);
            bytes[from] = CsvMarks.APOSTROPHE;
        }
        boolean breaks = breaksField(from);
        if (syntax.quote().isEmpty()) {
            return !breaks;
        }
        if (breaks
                || looksLikeNull(from)
                || bytes[from] == ' '
                || bytes[size - 1] == ' '
                || (mayMislead && holdsUsualDelimiter(from))) {
            putInQuotes(from);
        }
        return true;
    }

    private boolean breaksField(int from) {
        bytes[size] = '\n';
        for (int at = from; ; at++) {
            at = words.find(at, delimiter[0], quote);
            byte found = bytes[at];
            if (found == '\n' || found == '\r' || found == delimiter[0] || found == quote) {
                return at < size;
            }
        }
    }

    private boolean looksLikeNull(int from) {
        return size == from
                || CsvMarks.isNullRow(bytes, from, size)
                || (size - from == nullText.length && Arrays.equals(bytes, from, size, nullText, 0, nullText.length));
    }

    private boolean holdsUsualDelimiter(int from) {
        for (int at = from; at < size; at++) {
            if (CsvSyntax.USUAL_DELIMITERS.indexOf(bytes[at]) >= 0) {
                return true;
            }
        }
        return false;
    }

    private void putInQuotes(int from) {
        int added = 2;
        for (int at = from; at < size; at++) {
            added += bytes[at] == quote ? 1 : 0;
        }
        reserve(added);
        int to = size + added;
        bytes[--to] = (byte) quote;
        for (int at = size - 1; at >= from; at--) {
            byte unit = bytes[at];
            bytes[--to] = unit;
            if (unit == quote) {
                bytes[--to] = unit;
            }
        }
        bytes[from] = (byte) quote;
        size += added;
    }

    private void reserve(int more) {
        if (more > bytes.length - size - Long.BYTES) {
            bytes = Arrays.copyOf(bytes, Math.addExact(size, more) + size / 2 + (1 << 10));
            words.use(bytes);
        }
    }
}
