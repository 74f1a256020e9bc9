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
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** One file or stream that is being read. */
final class SourceFile implements Closeable {
    private static final int SAMPLE_RECORDS = 200;

    private final Utf8Input text;
    private final Input input;
    private final BatchReader reader;
    private final FieldTypes types;
    private final Context context;
    private final boolean pipe;
    private boolean rejecting;

    /**
     * Opens the file, and reads as far as its first row.
     *
     * @param version null for standard input or a pipe
     */
    SourceFile(Path path, @Nullable FileVersion version, FileSource.Config config, Context context) throws IOException {
        this.context = context;
        types = config.fieldTypes();
        pipe = version == null;
        FileKind kind = config.kindOf(path);
        InputStream stream = open(path, pipe, context);
        text = kind.decode(
                kind.compression() == Compression.ZIP ? stream : FileKind.unlessWorkbook(stream, nameOf(path)),
                config.encoding(),
                // A file of the kernel's has no size, but has content.
                version == null || version.size() == 0 ? Utf8Input.ANY_LENGTH : version.size());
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

    private static InputStream open(Path path, boolean pipe, Context context) throws IOException {
        if (FileKind.isStandardStream(path)) {
            return CloseShieldInputStream.wrap(context.standardInput());
        }
        // A channel's stream asks for its position, which a pipe does not have.
        return pipe ? new FileInputStream(path.toFile()) : Files.newInputStream(path);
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

    /** Hands on the rows of at most so many more records, and tells whether the file has ended. */
    boolean read(int wanted, Consumer<Batch> taker) throws IOException {
        rejecting = true;
        long before = records();
        Batch batch = reader.read(wanted);
        if (batch != null) {
            handOn(batch, taker);
            int left = wanted - (int) (records() - before);
            // Finding the end now spares a small file a second call. A pipe would have to be waited for.
            if (pipe || left == 0 || !input.isDrained()) {
                return false;
            }
            batch = reader.read(left);
        }
        if (batch == null) {
            reportSkipped();
        } else {
            handOn(batch, taker);
        }
        return batch == null;
    }

    private void handOn(Batch batch, Consumer<Batch> taker) {
        Batch typed = types.apply(batch, context.conversion(), this::reject);
        if (typed.size() > 0) {
            taker.accept(typed);
        }
    }

    /** Passes over one small batch, and warns of what its rows could also have meant. */
    void sample() throws IOException {
        reader.read(SAMPLE_RECORDS);
        if (reader instanceof CsvReader csv && csv.doubtfulEmpties() > 0) {
            context.logger()
                    .log(
                            System.Logger.Level.WARNING,
                            input.name()
                                    + " has quotes around every field, so \"\" may stand for NULL. It is read as empty"
                                    + " text, which a text column keeps. To read it as NULL, set `nullText: '\"\"'`.");
        }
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
        if (csv.doubtfulEmpties() > 0) {
            context.count("empty texts that may be NULL", csv.doubtfulEmpties());
        }
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
