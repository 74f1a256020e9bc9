package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads CSV into batches of text. An unquoted empty field is NULL, and a quoted one is empty text. */
public final class CsvReader implements BatchReader {
    static final String BAD_ROW = "bad-csv";

    private final Input input;
    private final CsvOptions options;
    private final CsvLayout layout;
    private final CsvTokenizer tokens;
    private final List<String> header;
    private final Schema schema;
    private final BatchBuilder batch;
    private final DecimalEvidence decimals;
    private final byte[] nullText;
    private final boolean marks;
    private final boolean dropLeadingSpaces;
    private final int dataWidth;

    /** The place in a record of each of the schema's fields. */
    private final int[] places;

    private byte[] unescaped = new byte[0];
    private long records;
    private long blankRows;

    /**
     * Reads as far as the header.
     *
     * @param types what the caller will convert, and so need not be watched for ambiguous numbers
     */
    public CsvReader(Input input, CsvOptions options, FieldTypes types) throws IOException {
        this.input = input;
        this.options = options;
        layout = CsvLayout.of(input, options);
        tokens = new CsvTokenizer(input, layout.delimiter(), options.syntax().quoteByte());
        header = CsvHeader.read(input, tokens, layout, options);
        List<Field> fields = new ArrayList<>();
        int[] named = new int[header.size()];
        for (int place = 0; place < header.size(); place++) {
            if (!header.get(place).isEmpty()) {
                named[fields.size()] = place;
                fields.add(Field.of(header.get(place), Type.TEXT));
            }
        }
        places = Arrays.copyOf(named, fields.size());
        schema = fields.isEmpty() ? Schema.UNKNOWN : Schema.of(fields);
        batch = new BatchBuilder(schema);
        decimals = new DecimalEvidence(input, schema.names(), layout.delimiter(), types);
        nullText = options.syntax().nullText().getBytes(UTF_8);
        marks = !options.syntax().plain();
        dropLeadingSpaces = options.trim() || layout.padded();
        dataWidth = layout.dataWidth();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    /** The name of each column, which is empty for one that has neither a name nor values. */
    public List<String> header() {
        return header;
    }

    /** How many rows above the header were passed over as titles or blank. */
    public int titles() {
        return layout.titles();
    }

    /** How many rows below the header were passed over because they have no values. */
    public long blankRows() {
        return blankRows;
    }

    @Override
    public long records() {
        return records;
    }

    @Override
    public @Nullable Batch read(int wanted) throws IOException {
        long before = records;
        long full = input.consumed() + Batch.FULL_BYTES;
        int rows = Math.min(wanted, Math.max(1, Batch.FULL_BYTES / (4 * places.length + 1)));
        while (batch.size() < rows && tokens.next()) {
            if (!take()) {
                // Rows are numbered on from the batch's first, so a gap ends the batch.
                break;
            }
            if (batch.size() > 0 && (input.consumed() >= full || input.isDrained())) {
                break;
            }
        }
        decimals.check();
        return records == before ? null : batch.build().withOrigin(input.name(), before + 1);
    }

    /** Adds the record or passes over it; or rejects it, and returns false. */
    private boolean take() {
        tokens.requireClosed();
        boolean blank = tokens.isBlankFrom(0);
        if (blank && (!options.keepBlankRows() || places.length == 0)) {
            blankRows++;
            return true;
        }
        records++;
        if (blank || isMarkedNull()) {
            for (int column = 0; column < places.length; column++) {
                batch.column(column).addNull();
            }
        } else {
            String fault = tokens.count == places.length && places.length == header.size() && !tokens.malformed
                    ? null
                    : fault();
            if (fault != null) {
                input.reject(BAD_ROW, tokens.line, tokens.text(), fault);
                return false;
            }
            for (int column = 0; column < places.length; column++) {
                add(column, places[column]);
            }
        }
        batch.endRow();
        return true;
    }

    private boolean isMarkedNull() {
        return marks
                && CsvMarks.isNullRow(input.bytes, tokens.starts[0], tokens.ends[0])
                && tokens.kinds[0] == CsvTokenizer.UNQUOTED
                && tokens.count == header.size()
                && tokens.isBlankFrom(1);
    }

    /** What is wrong with a record that is not simply one value for each name. */
    private @Nullable String fault() {
        if (tokens.malformed) {
            return CsvTokenizer.MALFORMED;
        }
        // An empty field too many may be a value that a stray delimiter pushed out, unless every row has it.
        int least = places.length == 0 ? 0 : places[places.length - 1] + 1;
        boolean fits = tokens.count >= least && (tokens.count <= header.size() || tokens.count == dataWidth);
        for (int place = 0; fits && place < tokens.count; place++) {
            boolean named = place < header.size() && !header.get(place).isEmpty();
            if (!named && !tokens.isEmpty(place)) {
                if (place < header.size()) {
                    return "column " + (place + 1) + " has a value but no name. Name every column with `columns`.";
                }
                fits = false;
            }
        }
        if (fits) {
            return null;
        }
        return "the row has " + tokens.count + (tokens.count == 1 ? " field" : " fields") + " instead of "
                + header.size() + "." + (records == 1 ? " If a title was taken for the header, set `skipLines`." : "");
    }

    private void add(int column, int place) {
        byte[] bytes = input.bytes;
        int from = tokens.starts[place];
        int to = tokens.ends[place];
        byte kind = tokens.kinds[place];
        if (kind == CsvTokenizer.UNQUOTED) {
            while (dropLeadingSpaces && from < to && bytes[from] == ' ') {
                from++;
            }
            while (options.trim() && from < to && bytes[to - 1] == ' ') {
                to--;
            }
            if (from == to
                    || (to - from == nullText.length && Arrays.equals(bytes, from, to, nullText, 0, to - from))) {
                batch.column(column).addNull();
                return;
            }
        } else if (kind == CsvTokenizer.ESCAPED) {
            if (unescaped.length < to - from) {
                unescaped = new byte[Math.max(to - from, Math.min(2 * unescaped.length, Batch.FULL_BYTES))];
            }
            bytes = unescaped;
            from = 0;
            to = tokens.unescape(place, bytes);
        }
        if (from < to) {
            if (bytes[from] == CsvMarks.APOSTROPHE && marks && CsvMarks.needsApostrophe(bytes, from, to)) {
                from++;
            } else {
                decimals.see(column, bytes, from, to, kind != CsvTokenizer.UNQUOTED, tokens.line);
            }
        }
        batch.column(column).addBytes(bytes, from, to - from);
    }
}
