package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.ValueException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Reads the CSV records of one message after another, as text and with no header; for one thread. */
public final class CsvMessage {
    private static final int NULL = -1;

    private final List<String> names;
    private final Input input;
    private final CsvTokenizer tokens;
    private final Utf8Check utf8 = new Utf8Check();

    /** The values of the message's records, one after another, each with its start and length. */
    private byte[] values = new byte[0];

    private int[] starts = new int[0];
    private int[] lengths = new int[0];
    private int fields;
    private int size;

    public CsvMessage(CsvSyntax syntax, List<String> names) throws IOException {
        this.names = List.copyOf(names);
        input = new Input("the message", new Utf8Input(InputStream.nullInputStream(), UTF_8, 0), Rejects.IGNORE);
        tokens = new CsvTokenizer(input, syntax.delimiterOrComma(), syntax);
    }

    /**
     * Moves to a message, and returns how many records it has. An empty one is a record of one empty field.
     *
     * @throws ValueException if any of them does not have a value for each name
     */
    public int open(byte[] bytes, int from, int to) throws IOException {
        utf8.require(bytes, from, to);
        hold(bytes, from, to);
        if (values.length < to - from) {
            values = new byte[to - from];
        }
        fields = 0;
        size = 0;
        while (tokens.next()) {
            keepRecord();
        }
        if (fields == 0) {
            makeRoom(1);
            lengths[fields++] = NULL;
        }
        return fields / names.size();
    }

    /** Gives the current row, which is empty, one record's values. Its columns are of text. */
    public void add(int record, RowColumns row) {
        int field = record * names.size();
        for (String name : names) {
            ColumnBuilder column = Objects.requireNonNull(row.column(name));
            if (lengths[field] == NULL) {
                column.addNull();
            } else {
                column.addBytes(values, starts[field], lengths[field]);
            }
            field++;
        }
    }

    /** The tokenizer needs room after the text, so it gets a copy. */
    private void hold(byte[] bytes, int from, int to) {
        input.start = 0;
        input.limit = to - from;
        if (input.bytes.length < input.limit + Long.BYTES) {
            input.bytes = new byte[input.limit + Long.BYTES];
        }
        System.arraycopy(bytes, from, input.bytes, 0, input.limit);
        input.bytes[input.limit] = '\n';
        input.line = 1;
        input.ended = true;
    }

    private void keepRecord() {
        if (tokens.unclosed || tokens.malformed) {
            throw new ValueException(tokens.unclosed ? "a quote is left open" : "text follows a closing quote");
        }
        if (tokens.tooWide) {
            throw new ValueException(Limits.TOO_MANY_FIELDS);
        }
        makeRoom(tokens.count);
        for (int index = 0; index < tokens.count; index++) {
            tokens.select(index);
            if ((tokens.from == tokens.to && tokens.kinds[index] == CsvTokenizer.UNQUOTED)
                    || tokens.isNullText(index)) {
                lengths[fields++] = NULL;
            } else {
                keep(tokens.value, tokens.from, tokens.to - tokens.from);
            }
        }
    }

    private void makeRoom(int count) {
        if (count != names.size()) {
            throw new ValueException(
                    "a row has " + count + (count == 1 ? " field" : " fields") + " instead of " + names.size());
        }
        if (starts.length < fields + count) {
            starts = Arrays.copyOf(starts, 2 * (fields + count));
            lengths = Arrays.copyOf(lengths, starts.length);
        }
    }

    private void keep(byte[] source, int from, int length) {
        System.arraycopy(source, from, values, size, length);
        starts[fields] = size;
        lengths[fields++] = length;
        size += length;
    }
}
