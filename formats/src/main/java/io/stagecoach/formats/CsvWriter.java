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
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes batches as CSV that {@link CsvReader} reads back to the same text. */
public final class CsvWriter implements BatchWriter {
    private static final int FLUSH_BYTES = 1 << 16;

    private final CsvSyntax syntax;
    private final List<String> header;
    private final Conversion conversion;
    private final byte[] delimiter;
    private final byte[] lineEnd;
    private final byte[] nullText;
    private final int quote;
    private final boolean[] needsQuotes = new boolean[256];
    private byte[] buffer = new byte[1 << 10];
    private int size;
    private boolean verbatim;

    /** @param header the columns' names; those that a batch lacks are written as NULL */
    public CsvWriter(CsvSyntax syntax, String lineEnd, List<String> header, Conversion conversion) {
        this.syntax = syntax;
        this.header = List.copyOf(header);
        this.conversion = conversion;
        this.delimiter = Objects.requireNonNullElse(syntax.delimiter(), ",").getBytes(UTF_8);
        this.lineEnd = lineEnd.getBytes(UTF_8);
        this.nullText = syntax.nullText().getBytes(UTF_8);
        this.quote = syntax.quoteByte();
        needsQuotes['\n'] = true;
        needsQuotes['\r'] = true;
        needsQuotes[delimiter[0] & 0xFF] = true;
        if (!syntax.quote().isEmpty()) {
            needsQuotes[quote] = true;
        }
    }

    /** Has each value written as it is, with no quotes or marks, although the text may then not read back. */
    public CsvWriter verbatim() {
        verbatim = true;
        return this;
    }

    /** The fields of a batch that have values but no column. */
    public List<String> fieldsLeftOut(Batch batch) {
        boolean[] placed = new boolean[batch.schema().size()];
        for (int index : sources(batch.schema())) {
            if (index >= 0) {
                placed[index] = true;
            }
        }
        List<String> names = new ArrayList<>();
        for (int index = 0; index < placed.length; index++) {
            for (int row = 0; !placed[index] && row < batch.size(); row++) {
                if (!batch.column(index).isAbsent(row)) {
                    names.add(batch.schema().field(index).name());
                    break;
                }
            }
        }
        return names;
    }

    /** For each column, the place of its field in the schema, or -1. A field that has its own column goes only there. */
    private int[] sources(Schema schema) {
        Set<String> names = new HashSet<>(header);
        int[] sources = new int[header.size()];
        for (int column = 0; column < sources.length; column++) {
            String name = header.get(column);
            int index = schema.indexOf(name);
            String found = index < 0 ? name : schema.field(index).name();
            sources[column] = found.equals(name) || !names.contains(found) ? index : -1;
        }
        return sources;
    }

    @Override
    public byte[] opening() {
        if (!syntax.header() || header.isEmpty()) {
            return new byte[0];
        }
        size = 0;
        for (int column = 0; column < header.size(); column++) {
            if (column > 0) {
                put(delimiter);
            }
            int from = size;
            put(header.get(column).getBytes(UTF_8));
            finishField(from, column, true, true);
        }
        put(lineEnd);
        return Arrays.copyOf(buffer, size);
    }

    /** Writes the fields that have a column; ask {@link #fieldsLeftOut} first. */
    @Override
    public void write(Batch batch, OutputStream out) throws IOException {
        write(batch, FLUSH_BYTES, () -> out.write(buffer, 0, size));
    }

    @Override
    public List<byte[]> writeEach(Batch batch) throws IOException {
        List<byte[]> rows = new ArrayList<>(batch.size());
        write(batch, 0, () -> rows.add(Arrays.copyOf(buffer, size)));
        return rows;
    }

    /** Has the buffer taken after each row that fills it to {@code enough} bytes, and after the last. */
    private void write(Batch batch, int enough, Flushable taker) throws IOException {
        int[] sources = sources(batch.schema());
        @Nullable Column[] texts = new Column[sources.length];
        boolean[] freeText = new boolean[sources.length];
        for (int column = 0; column < sources.length; column++) {
            if (sources[column] >= 0) {
                texts[column] = TextColumns.of(batch, sources[column], conversion);
                freeText[column] =
                        TextColumns.isFreeText(batch.column(sources[column]).type());
            }
        }
        size = 0;
        for (int row = 0; row < batch.size(); row++) {
            writeRow(texts, freeText, row);
            if (size >= enough || row == batch.size() - 1) {
                taker.flush();
                size = 0;
            }
        }
    }

    private void writeRow(@Nullable Column[] texts, boolean[] freeText, int row) {
        int rowStart = size;
        for (int column = 0; column < texts.length; column++) {
            if (column > 0) {
                put(delimiter);
            }
            Column text = texts[column];
            if (text == null || text.isNull(row)) {
                put(nullText);
                continue;
            }
            int from = size;
            int length = text.length(row);
            reserve(length);
            text.copyBytes(row, buffer, from);
            size += length;
            finishField(from, column, freeText[column], texts.length == 1);
        }
        if (size - rowStart == (texts.length - 1) * delimiter.length && !syntax.plain() && !verbatim) {
            size = rowStart;
            put(CsvMarks.NULL_ROW.getBytes(UTF_8));
            for (int column = 1; column < texts.length; column++) {
                put(delimiter);
            }
        }
        put(lineEnd);
    }

    /**
     * Marks and quotes the field at the end of the buffer, as far as it needs.
     *
     * @param mayMislead whether a reader could take another usual delimiter in it for the file's
     */
    private void finishField(int from, int column, boolean freeText, boolean mayMislead) {
        if (verbatim) {
            return;
        }
        if (freeText && !syntax.plain() && CsvMarks.needsApostrophe(buffer, from, size)) {
            reserve(1);
            System.arraycopy(buffer, from, buffer, from + 1, size++ - from);
            buffer[from] = CsvMarks.APOSTROPHE;
        }
        byte[] bytes = buffer;
        int to = size;
        boolean special = false;
        for (int at = from; at < to; at++) {
            special |= needsQuotes[bytes[at] & 0xFF];
        }
        if (syntax.quote().isEmpty()) {
            if (special) {
                throw new StageException(
                                "needs-quotes",
                                "a value of \"" + header.get(column)
                                        + "\" holds the delimiter or a line break, which can't be written without a `quote`.")
                        .atOption("quote");
            }
        } else if (special
                || looksLikeNull(from)
                || bytes[from] == ' '
                || bytes[to - 1] == ' '
                || (mayMislead && holdsUsualDelimiter(from))) {
            putInQuotes(from);
        }
    }

    private boolean looksLikeNull(int from) {
        return size == from
                || CsvMarks.isNullRow(buffer, from, size)
                || (size - from == nullText.length && Arrays.equals(buffer, from, size, nullText, 0, nullText.length));
    }

    private boolean holdsUsualDelimiter(int from) {
        for (int at = from; at < size; at++) {
            if (CsvSyntax.USUAL_DELIMITERS.indexOf(buffer[at]) >= 0) {
                return true;
            }
        }
        return false;
    }

    private void putInQuotes(int from) {
        int added = 2;
        for (int at = from; at < size; at++) {
            added += buffer[at] == quote ? 1 : 0;
        }
        reserve(added);
        int to = size + added;
        buffer[--to] = (byte) quote;
        for (int at = size - 1; at >= from; at--) {
            byte unit = buffer[at];
            buffer[--to] = unit;
            if (unit == quote) {
                buffer[--to] = unit;
            }
        }
        buffer[from] = (byte) quote;
        size += added;
    }

    private void put(byte[] bytes) {
        reserve(bytes.length);
        if (bytes.length == 1) {
            buffer[size] = bytes[0];
        } else {
            System.arraycopy(bytes, 0, buffer, size, bytes.length);
        }
        size += bytes.length;
    }

    private void reserve(int more) {
        if (more > buffer.length - size) {
            buffer = Arrays.copyOf(buffer, Math.addExact(size, more) + FLUSH_BYTES + size / 2);
        }
    }
}
