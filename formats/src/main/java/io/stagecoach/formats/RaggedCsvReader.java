package io.stagecoach.formats;

import io.stagecoach.api.Batch;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Reads CSV that has no header, and whose rows may differ in length. Nothing is guessed: each value is the text that was
 * written, so an empty one is empty text, and the fields beyond a row's last are absent.
 */
public final class RaggedCsvReader extends BatchReader {
    private final CsvOptions options;
    private final CsvTokenizer tokens;
    private final List<ColumnBuilder> columns = new ArrayList<>();
    private int rows;

    public RaggedCsvReader(Input input, CsvOptions options) throws IOException {
        super(input);
        this.options = options;
        this.tokens = new CsvTokenizer(input, options.syntax().delimiterOrComma(), options.syntax());
        input.skipLines(Objects.requireNonNullElse(options.skipLines(), 0));
    }

    @Override
    boolean take() throws IOException {
        if ((long) rows * columns.size() >= Batch.FULL_BYTES || !tokens.next()) {
            return false;
        }
        tokens.requireWhole();
        boolean blank =
                tokens.count == 1 && tokens.kinds[0] == CsvTokenizer.UNQUOTED && tokens.starts[0] == tokens.ends[0];
        if (blank && !options.keepBlankRows()) {
            return true;
        }
        records++;
        if (tokens.malformed) {
            input.reject(CsvReader.BAD_ROW, tokens.line, tokens.text(), CsvTokenizer.MALFORMED);
            return false;
        }
        addRow();
        rows++;
        return true;
    }

    @Override
    Batch build() {
        List<Field> fields = new ArrayList<>();
        while (fields.size() < columns.size()) {
            fields.add(Field.of(CsvHeader.numbered(fields.size()), Type.TEXT));
        }
        Batch batch = Batch.of(
                Schema.of(fields), columns.stream().map(ColumnBuilder::build).toList(), rows);
        columns.clear();
        rows = 0;
        return batch;
    }

    private void addRow() {
        while (columns.size() < tokens.count) {
            ColumnBuilder added = new ColumnBuilder(Type.TEXT);
            while (added.size() < rows) {
                added.addAbsent();
            }
            columns.add(added);
        }
        for (int place = 0; place < columns.size(); place++) {
            if (place < tokens.count) {
                add(place, columns.get(place));
            } else {
                columns.get(place).addAbsent();
            }
        }
    }

    private void add(int place, ColumnBuilder column) {
        tokens.select(place);
        if (options.trim() && tokens.kinds[place] == CsvTokenizer.UNQUOTED) {
            while (tokens.from < tokens.to && isSpace(tokens.value[tokens.from])) {
                tokens.from++;
            }
            while (tokens.from < tokens.to && isSpace(tokens.value[tokens.to - 1])) {
                tokens.to--;
            }
        }
        if (tokens.isNullText(place)) {
            column.addNull();
        } else {
            column.addBytes(tokens.value, tokens.from, tokens.to - tokens.from);
        }
    }

    private static boolean isSpace(byte unit) {
        return unit == ' ' || unit == '\t';
    }
}
