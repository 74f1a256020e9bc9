package io.stagecoach.stage.file;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.formats.BatchReader;
import io.stagecoach.formats.CsvReader;
import io.stagecoach.formats.FieldTypes;
import io.stagecoach.formats.Format;
import io.stagecoach.formats.Input;
import io.stagecoach.formats.JsonReader;
import io.stagecoach.formats.RaggedCsvReader;
import io.stagecoach.formats.Utf8Input;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file or stream that is being read. */
final class SourceFile implements Closeable {
    private final Utf8Input text;
    private final Input input;
    private final BatchReader reader;
    private final FieldTypes types;
    private final Context context;
    private boolean rejecting;

    /** Reads as far as the first row. The stream is closed with this, or at once if that fails. */
    SourceFile(Path path, InputStream stream, FileSource.Config config, Context context) throws IOException {
        this.context = context;
        types = config.fieldTypes();
        FileKind kind = config.kindOf(path);
        text = kind.decode(
                kind.compression() == Compression.ZIP ? stream : FileKind.unlessWorkbook(stream, nameOf(path)),
                config.encoding());
        try {
            input = new Input(nameOf(path), text, this::reject);
            if (kind.format() != Format.CSV) {
                reader = new JsonReader(input, kind.format() == Format.JSONL);
            } else {
                reader = config.ragged()
                        ? new RaggedCsvReader(input, config.csvOptions())
                        : new CsvReader(input, config.csvOptions(), types);
            }
            List<String> missing = types.missingFrom(reader.schema());
            if (!missing.isEmpty()) {
                throw new StageException(
                                "field-missing",
                                "`types` names " + missing + ", but the fields of " + input.name() + " are "
                                        + reader.schema().names() + ".")
                        .atOption("types");
            }
        } catch (IOException | RuntimeException e) {
            text.close();
            throw e;
        }
    }

    static String nameOf(Path path) {
        return FileKind.isStandardStream(path) ? "standard input" : path.toString();
    }

    private void reject(Row row, String code, @Nullable String field, String message) {
        if (rejecting) {
            context.reject(row, code, field, message);
        }
    }

    Schema schema() {
        return types.apply(reader.schema());
    }

    /** How many records have been read, as rows or error rows. */
    long records() {
        return reader.records();
    }

    /** How many bytes of text those took. */
    long consumed() {
        return input.consumed();
    }

    /** Passes over records until {@link #records} is the given number or the file ends, and rejects none of them. */
    void skipTo(long records) throws IOException {
        rejecting = false;
        boolean more = true;
        while (more && reader.records() < records) {
            more = reader.read((int) Math.min(records - reader.records(), Integer.MAX_VALUE)) != null;
        }
    }

    /** The next rows, or null at the end. */
    @Nullable
    Batch read(int batchSize) throws IOException {
        rejecting = true;
        Batch batch = reader.read(batchSize);
        if (batch == null) {
            reportSkipped();
            return null;
        }
        return types.apply(batch, context.conversion(), this::reject);
    }

    private void reportSkipped() {
        if (!(reader instanceof CsvReader csv)) {
            return;
        }
        if (csv.header().isEmpty()) {
            context.logger().log(System.Logger.Level.WARNING, input.name() + " is empty");
        }
        if (csv.titles() > 0) {
            context.count("rows above the header", csv.titles());
        }
        if (csv.blankRows() > 0) {
            context.count("blank rows", csv.blankRows());
        }
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
