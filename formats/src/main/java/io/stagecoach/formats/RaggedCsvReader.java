package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Batch;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads CSV that has no header, and whose rows may differ in length. Nothing is guessed: each value is the text that was
 * written, so an empty one is empty text, and the fields beyond a row's last are absent.
 */
public final class RaggedCsvReader implements BatchReader {
    private final Input input;
    private final CsvOptions options;
    private final CsvTokenizer tokens;
    private final byte[] nullText;
    private long records;

    public RaggedCsvReader(Input input, CsvOptions options) throws IOException {
        this.input = input;
        this.options = options;
        this.nullText = options.syntax().nullText().getBytes(UTF_8);
        this.tokens = new CsvTokenizer(
                input,
                Objects.requireNonNullElse(options.syntax().delimiter(), ","),
                options.syntax().quoteByte());
        input.skipLines(Objects.requireNonNullElse(options.skipLines(), 0));
    }

    @Override
    public Schema schema() {
        return Schema.UNKNOWN;
    }

    @Override
    public long records() {
        return records;
    }

    @Override
    public @Nullable Batch read(int wanted) throws IOException {
        long before = records;
        long full = input.consumed() + Batch.FULL_BYTES;
        List<ColumnBuilder> columns = new ArrayList<>();
        int rows = 0;
        while (rows < wanted && (long) rows * columns.size() < Batch.FULL_BYTES && tokens.next()) {
            tokens.requireClosed();
            if (tokens.count == 1
                    && tokens.kinds[0] == CsvTokenizer.UNQUOTED
                    && tokens.starts[0] == tokens.ends[0]
                    && !options.keepBlankRows()) {
                continue;
            }
            records++;
            if (tokens.malformed) {
                input.reject(CsvReader.BAD_ROW, tokens.line, tokens.text(), CsvTokenizer.MALFORMED);
                break;
            }
            addRow(columns, rows++);
            if (input.consumed() >= full || input.isDrained()) {
                break;
            }
        }
        List<Field> fields = new ArrayList<>();
        while (fields.size() < columns.size()) {
            fields.add(Field.of("column_" + (fields.size() + 1), Type.TEXT));
        }
        return records == before
                ? null
                : Batch.of(
                                Schema.of(fields),
                                columns.stream().map(ColumnBuilder::build).toList(),
                                rows)
                        .withOrigin(input.name(), before + 1);
    }

    private void addRow(List<ColumnBuilder> columns, int rowsBefore) {
        while (columns.size() < tokens.count) {
            ColumnBuilder added = new ColumnBuilder(Type.TEXT);
            while (added.size() < rowsBefore) {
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
        byte[] bytes = input.bytes;
        int from = tokens.starts[place];
        int to = tokens.ends[place];
        if (tokens.kinds[place] == CsvTokenizer.ESCAPED) {
            column.add(tokens.field(place));
            return;
        }
        if (tokens.kinds[place] == CsvTokenizer.UNQUOTED) {
            while (options.trim() && from < to && isSpace(bytes[from])) {
                from++;
            }
            while (options.trim() && from < to && isSpace(bytes[to - 1])) {
                to--;
            }
            if (from < to && Arrays.equals(bytes, from, to, nullText, 0, nullText.length)) {
                column.addNull();
                return;
            }
        }
        column.addBytes(bytes, from, to - from);
    }

    private static boolean isSpace(byte unit) {
        return unit == ' ' || unit == '\t';
    }
}
