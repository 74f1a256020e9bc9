package io.stagecoach.stage.file;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Target;
import io.stagecoach.formats.CsvSyntax;
import io.stagecoach.formats.Format;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes CSV, JSON or JSON Lines to a file or standard output. A finite run replaces the file once it is whole; an
 * incremental run and error rows add to it.
 */
@Stage(name = "file-target")
public final class FileTarget implements Target {
    /**
     * @param path a file, or {@code -} for standard output; {@code ${table}} stands for each table's name, and a name
     *     that ends in {@code .gz} is gzip, and one in {@code .bz2} bzip2
     * @param format the file's format; by default, what its extension says, and JSON Lines on standard output
     * @param encoding the text's encoding
     * @param bom whether the file starts with a byte order mark, which Excel needs to recognise UTF-8
     * @param lineEnd what ends a line
     * @param delimiter what separates CSV fields; by default a comma, or a tab if the extension is {@code .tsv}
     * @param quote the character around CSV fields that need it, or empty for none
     * @param header whether CSV starts with its fields' names
     * @param columns the columns of a new CSV file, in order; by default, the fields of the input
     * @param nullText what CSV has for NULL
     * @param plain whether to write for a program other than a spreadsheet or {@code file-source}: with no
     *     apostrophe before CSV text that looks like a formula, and no mark on a row of NULLs or on JSON's null
     * @param verbatim whether CSV values are written as they are, even if they hold the delimiter or a line break
     * @param compression how the file is packed; by default, as its name says
     * @param series makes {@code path} a folder, to which each run adds a file with a name of its own
     * @param operationField a field to add with each row's operation, as {@code set-operation} reads it; deletes need it
     */
    public record Config(
            Path path,
            @Nullable Format format,
            @Default("UTF-8") Charset encoding,
            boolean bom,
            @Default("lf") LineEnd lineEnd,
            @Nullable String delimiter,
            @Default("\"") String quote,
            @Default("true") boolean header,
            List<String> columns,
            @Default("") String nullText,
            boolean plain,
            boolean verbatim,
            @Nullable Compression compression,
            Optional<Series> series,
            Optional<String> operationField) {
        /** Refuses options that can't work together. */
        public Config {
            delimiter = new CsvSyntax(delimiter, quote, header, nullText, plain).delimiter();
            if (!encoding.canEncode() || (bom && !encoding.newEncoder().canEncode(ByteOrderMark.UTF_BOM))) {
                throw new IllegalArgumentException(
                        "the `encoding` " + encoding + (bom ? " has no `bom`" : " can't be written"));
            }
            if (compression == Compression.ZIP) {
                throw new IllegalArgumentException("zip archives can only be read");
            }
            if (series.isPresent() && format == null) {
                throw new IllegalArgumentException("a `series` needs a `format`");
            }
            if (Set.copyOf(columns).size() < columns.size()) {
                throw new IllegalArgumentException("`columns` has a name twice");
            }
        }

        CsvSyntax syntax(boolean tabs) {
            return new CsvSyntax(
                    Objects.requireNonNullElse(delimiter, tabs ? "\t" : ","), quote, header, nullText, plain);
        }
    }

    private final Config config;
    private final Context context;
    private Path path;
    private @Nullable Sink sink;

    public FileTarget(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.path = config.path();
    }

    private Path pathOf(Load load) {
        return config.series().isPresent()
                ? config.series().get().fileIn(config.path(), context)
                : FilePlace.forTable(config.path(), load.dataset().name());
    }

    private Journal journal(Load load) throws IOException {
        return new Journal(FilePlace.real(pathOf(load)), context.stateFolder(), load.checkpointKey());
    }

    @Override
    public void check(Load load) throws IOException {
        if (config.series().isPresent()) {
            config.series().get().check(config.path(), load, context);
        }
        Path place = pathOf(load);
        if (!FilePlace.isStream(place)) {
            FilePlace.requireWritable(place);
        }
        new Document(config, load, place, context.conversion()).checkColumns();
    }

    @Override
    public Optional<String> destination(Load load) throws IOException {
        Path place = pathOf(load);
        return Optional.of((FilePlace.isStream(place) ? place : FilePlace.real(place)).toString());
    }

    @Override
    public Guarantee guarantee(Load load) {
        return FilePlace.isStream(pathOf(load)) ? Guarantee.AT_LEAST_ONCE : Guarantee.EXACTLY_ONCE;
    }

    @Override
    public Optional<Checkpoint> recover(Load load) {
        try {
            return FilePlace.isStream(pathOf(load))
                    ? Optional.empty()
                    : journal(load).recover();
        } catch (IOException e) {
            throw FileFailures.writing(pathOf(load), e);
        }
    }

    @Override
    public Optional<Checkpoint> peekCheckpoint(Load load) throws IOException {
        return Optional.ofNullable(journal(load).last()).map(Commit::checkpoint);
    }

    @Override
    public boolean wouldRepeatRows(Load load, boolean upserts) throws IOException {
        Path place = pathOf(load);
        return !FilePlace.isStream(place) && Files.exists(place) && Files.size(place) > 0;
    }

    @Override
    public void open(Load load) {
        path = pathOf(load);
        Document document = new Document(config, load, path, context.conversion());
        try {
            if (FileKind.isStandardStream(path)) {
                sink = new StreamSink(document, CloseShieldOutputStream.wrap(context.standardOutput()), false);
            } else if (FilePlace.isStream(path)) {
                sink = new StreamSink(document, new FileOutputStream(path.toFile(), true), false);
            } else if (load.errorRows() || load.mode() == Load.Mode.INCREMENTAL) {
                sink = new AppendingSink(document, journal(load), context.scratchFolder());
            } else {
                sink = new ReplacingSink(document, journal(load), load.resumed());
            }
        } catch (IOException e) {
            throw FileFailures.writing(path, e);
        }
    }

    @Override
    public void write(Batch batch) {
        try {
            if (batch.size() > 0) {
                Objects.requireNonNull(sink).write(Operations.shown(batch, config.operationField()));
            }
        } catch (IOException e) {
            throw FileFailures.writing(FileKind.isStandardStream(path) ? "standard output" : path, e);
        }
    }

    @Override
    public void commit(Checkpoint checkpoint) throws IOException {
        Objects.requireNonNull(sink).commit(checkpoint);
    }

    @Override
    public void publish() throws IOException {
        if (config.series().isPresent()) {
            config.series().get().publish(config.path(), context);
        }
    }

    /** Drops what was not committed, so there is nothing for {@link #abort} to do. */
    @Override
    public void close() throws IOException {
        if (sink != null) {
            sink.close();
        }
    }
}
