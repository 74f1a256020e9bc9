package io.stagecoach.formats;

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
public final class CsvReader extends BatchReader {
    static final String BAD_ROW = "bad-csv";

    private final CsvOptions options;
    private final CsvLayout layout;
    private final CsvTokenizer tokens;
    private final List<String> header;
    private final Schema schema;
    private final BatchBuilder batch;
    private final DecimalEvidence decimals;
    private final boolean marks;
    private final boolean dropLeadingSpaces;
    private final int dataWidth;
    private final int mostRows;

    /** The place in a record of each of the schema's fields. */
    private final int[] places;

    private long blankRows;
    private long doubtfulEmpties;

    /**
     * Reads as far as the header.
     *
     * @param types what the caller will convert, and so need not be watched for ambiguous numbers
     */
    public CsvReader(Input input, CsvOptions options, FieldTypes types) throws IOException {
        super(input);
        this.options = options;
        layout = CsvLayout.of(input, options);
        tokens = new CsvTokenizer(input, layout.delimiter(), options.syntax());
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
        marks = !options.syntax().plain();
        dropLeadingSpaces = options.trim() || layout.padded();
        dataWidth = layout.dataWidth();
        mostRows = Math.max(1, Batch.FULL_BYTES / (4 * places.length + 1));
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

    /** How many fields were read as empty text although they may be NULL, since the file has quotes around every field. */
    public long doubtfulEmpties() {
        return doubtfulEmpties;
    }

    @Override
    Batch build() {
        decimals.check();
        return batch.build();
    }

    @Override
    boolean take() throws IOException {
        if (batch.size() == mostRows || !tokens.next()) {
            return false;
        }
        tokens.requireWhole();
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
        tokens.select(place);
        boolean quoted = tokens.kinds[place] != CsvTokenizer.UNQUOTED;
        byte[] bytes = tokens.value;
        while (dropLeadingSpaces && !quoted && tokens.from < tokens.to && bytes[tokens.from] == ' ') {
            tokens.from++;
        }
        while (options.trim() && !quoted && tokens.from < tokens.to && bytes[tokens.to - 1] == ' ') {
            tokens.to--;
        }
        int from = tokens.from;
        int to = tokens.to;
        if ((from == to && !quoted) || tokens.isNullText(place)) {
            batch.column(column).addNull();
            return;
        }
        if (from == to) {
            doubtfulEmpties += layout.quoted() ? 1 : 0;
        } else if (bytes[from] == CsvMarks.APOSTROPHE && marks && CsvMarks.needsApostrophe(bytes, from, to)) {
            from++;
        } else {
            decimals.see(column, bytes, from, to, quoted, tokens.line);
        }
        batch.column(column).addBytes(bytes, from, to - from);
    }
}
