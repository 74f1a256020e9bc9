package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes batches as CSV that {@link CsvReader} reads back to the same text. */
public final class CsvWriter implements BatchWriter {
    private static final int FLUSH_BYTES = 1 << 16;

    private final CsvSyntax syntax;
    private final List<String> header;
    private final Conversion conversion;
    private final byte[] lineEnd;
    private final CsvText text;
    private boolean verbatim;

    /** The schema that {@link #sources} is for. */
    private @Nullable Schema placed;

    /** For each column, the place of its field in that schema, or -1. */
    private final int[] sources;

    /** A batch's values for one column. */
    private record Cells(Column values, Column texts, boolean freeText, boolean figures) {}

    /** @param header the columns' names; those that a batch lacks are written as NULL */
    public CsvWriter(CsvSyntax syntax, String lineEnd, List<String> header, Conversion conversion) {
        this.syntax = syntax;
        this.header = List.copyOf(header);
        this.conversion = conversion;
        this.lineEnd = lineEnd.getBytes(UTF_8);
        this.text = new CsvText(syntax);
        this.sources = new int[header.size()];
    }

    /** Has each value written as it is, with no quotes or marks, although the text may then not read back. */
    public CsvWriter verbatim() {
        verbatim = true;
        return this;
    }

    /** The fields of a batch that have values but no column. */
    public List<String> fieldsLeftOut(Batch batch) {
        place(batch.schema());
        boolean[] hasColumn = new boolean[batch.schema().size()];
        for (int index : sources) {
            if (index >= 0) {
                hasColumn[index] = true;
            }
        }
        List<String> names = new ArrayList<>();
        for (int index = 0; index < hasColumn.length; index++) {
            for (int row = 0; !hasColumn[index] && row < batch.size(); row++) {
                if (!batch.column(index).isAbsent(row)) {
                    names.add(batch.schema().field(index).name());
                    break;
                }
            }
        }
        return names;
    }

    /** A field that has its own column goes only there. */
    private void place(Schema schema) {
        if (schema.equals(placed)) {
            return;
        }
        placed = schema;
        Set<String> names = new HashSet<>(header);
        for (int column = 0; column < sources.length; column++) {
            String name = header.get(column);
            int index = schema.indexOf(name);
            String found = index < 0 ? name : schema.field(index).name();
            sources[column] = found.equals(name) || !names.contains(found) ? index : -1;
        }
    }

    @Override
    public byte[] opening() {
        if (!syntax.header() || header.isEmpty()) {
            return new byte[0];
        }
        text.size = 0;
        for (int column = 0; column < header.size(); column++) {
            if (column > 0) {
                text.putDelimiter();
            }
            int from = text.size;
            text.put(header.get(column).getBytes(UTF_8));
            finishField(from, column, true, true);
        }
        text.put(lineEnd);
        return Arrays.copyOf(text.bytes, text.size);
    }

    /** Writes the fields that have a column; ask {@link #fieldsLeftOut} first. */
    @Override
    public void write(Batch batch, OutputStream out) throws IOException {
        write(batch, FLUSH_BYTES, () -> out.write(text.bytes, 0, text.size));
    }

    @Override
    public List<byte[]> writeEach(Batch batch) throws IOException {
        List<byte[]> rows = new ArrayList<>(batch.size());
        write(batch, 0, () -> rows.add(Arrays.copyOf(text.bytes, text.size)));
        return rows;
    }

    /** Has the buffer taken after each row that fills it to {@code enough} bytes, and after the last. */
    private void write(Batch batch, int enough, Flushable taker) throws IOException {
        place(batch.schema());
        @Nullable Cells[] columns = new Cells[sources.length];
        for (int column = 0; column < sources.length; column++) {
            if (sources[column] >= 0) {
                Column values = batch.column(sources[column]);
                boolean freeText = TextColumns.isFreeText(values.type());
                columns[column] = new Cells(
                        values,
                        TextColumns.of(batch, sources[column], conversion),
                        freeText,
                        !freeText && text.leavesFiguresAlone());
            }
        }
        text.size = 0;
        for (int row = 0; row < batch.size(); row++) {
            writeRow(columns, row);
            if (text.size >= enough || row == batch.size() - 1) {
                taker.flush();
                text.size = 0;
            }
        }
    }

    private void writeRow(@Nullable Cells[] columns, int row) {
        int rowStart = text.size;
        for (int column = 0; column < columns.length; column++) {
            if (column > 0) {
                text.putDelimiter();
            }
            Cells cells = columns[column];
            if (cells == null || cells.texts.isNull(row)) {
                text.putNull();
                continue;
            }
            int from = text.size;
            text.put(cells.texts, row);
            // Lists and special values are not packed.
            if (!cells.figures || !cells.values.isPacked(row)) {
                finishField(from, column, cells.freeText, columns.length == 1);
            }
        }
        if (!verbatim) {
            text.markIfBlank(rowStart, columns.length);
        }
        text.put(lineEnd);
    }

    private void finishField(int from, int column, boolean freeText, boolean mayMislead) {
        if (!verbatim && !text.finishField(from, freeText, mayMislead)) {
            throw new StageException(
                            "needs-quotes",
                            "a value of \"" + header.get(column)
                                    + "\" holds the delimiter or a line break, which can't be written without a `quote`.")
                    .atOption("quote");
        }
    }
}
