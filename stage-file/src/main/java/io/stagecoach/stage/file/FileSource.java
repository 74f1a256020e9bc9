package io.stagecoach.stage.file;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Default;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Range;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.formats.CsvOptions;
import io.stagecoach.formats.CsvSyntax;
import io.stagecoach.formats.FieldType;
import io.stagecoach.formats.FieldTypes;
import io.stagecoach.formats.Format;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads CSV, JSON or JSON Lines from files or standard input. */
@Stage(name = "file-source")
public final class FileSource implements Source {
    private static final int USUAL_COMPRESSION = 5;

    /**
     * @param path a file, a pattern such as {@code data/*.csv}, or {@code -} for standard input; a name that ends in
     *     {@code .gz} is gzip, and {@code .bz2} bzip2
     * @param format the files' format; by default, what each one's extension says
     * @param encoding the text's encoding, unless it starts with a byte order mark
     * @param delimiter what separates CSV fields; by default the comma, semicolon, tab or bar that fits the first rows
     * @param quote the character around CSV fields, or empty if there is none
     * @param header whether CSV starts with its fields' names
     * @param columns names for CSV's fields, in order, in place of the header's
     * @param nullText unquoted CSV text that stands for NULL, as an empty field does; two quotes make a quoted
     *     empty field NULL too
     * @param skipLines how many lines come before the CSV table; by default, titles are recognised
     * @param trim whether to drop the spaces around unquoted CSV values
     * @param keepBlankRows whether a CSV row with no values is a row of NULLs instead of being skipped
     * @param plain whether to keep the marks that {@code file-target} adds to CSV, such as an apostrophe before a formula
     * @param ragged whether CSV has no header and rows of any length, with every value taken as the text that it is
     * @param compression how the files are packed; by default, as the name says
     * @param types a type for some fields; otherwise CSV fields are text, which the target converts
     * @param dateFormat how the dates and timestamps among {@code types} are written, such as {@code dd/MM/yyyy}
     * @param decimalSeparator the comma or point before the fraction of the numbers among {@code types}
     */
    public record Config(
            Path path,
            @Nullable Format format,
            @Default("UTF-8") Charset encoding,
            @Nullable String delimiter,
            @Default("\"") String quote,
            @Default("true") boolean header,
            List<String> columns,
            @Default("") String nullText,
            @Range(min = 0) @Nullable Integer skipLines,
            boolean trim,
            boolean keepBlankRows,
            boolean plain,
            boolean ragged,
            @Nullable Compression compression,
            Map<String, FieldType> types,
            @Nullable String dateFormat,
            @Nullable String decimalSeparator) {
        /** Refuses options that can't work together. */
        public Config {
            delimiter = new CsvSyntax(delimiter, quote, header, nullText, plain).delimiter();
            if (ragged && !columns.isEmpty()) {
                throw new IllegalArgumentException("`ragged` names the fields by their places, so leave `columns` out");
            }
            FieldTypes unused = new FieldTypes(types, dateFormat, decimalSeparator);
        }

        FileKind kindOf(Path file) {
            return FileKind.of(file, format, compression);
        }

        CsvOptions csvOptions() {
            return new CsvOptions(
                    new CsvSyntax(delimiter, quote, header, nullText, plain), columns, skipLines, trim, keepBlankRows);
        }

        FieldTypes fieldTypes() {
            return new FieldTypes(types, dateFormat, decimalSeparator);
        }
    }

    private final Config config;
    private final Context context;
    private List<Glob.Match> files = List.of();
    private Split split = Split.WHOLE;
    private Schema described = Schema.UNKNOWN;
    private @Nullable SourceFile file;

    public FileSource(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    @Override
    public List<Dataset> describe() {
        try {
            files = FileKind.isStandardStream(config.path())
                    ? List.of(new Glob.Match(config.path(), null))
                    : Glob.expand(config.path());
        } catch (IOException e) {
            throw FileFailures.reading(config.path(), e).atOption("path");
        }
        Schema schema = Schema.UNKNOWN;
        boolean readable = canReplay();
        for (Glob.Match match : files) {
            Path path = match.path();
            if (config.kindOf(path).format() == Format.CSV && !config.ragged() && readable && !schema.isKnown()) {
                try (SourceFile first = new SourceFile(path, match.version(), config, context)) {
                    schema = first.schema();
                } catch (IOException e) {
                    throw FileFailures.reading(path, e).atOption("path");
                }
            }
        }
        boolean named = readable && files.get(0).path().equals(config.path());
        return List.of(new Dataset(named ? FileKind.stem(config.path()) : "", schema));
    }

    @Override
    public boolean canReplay() {
        return files.stream().noneMatch(Glob.Match::stream);
    }

    @Override
    public List<Split> plan(Dataset dataset) {
        List<Split> splits = new ArrayList<>();
        long bytes = 0;
        for (Glob.Match match : files) {
            FileVersion version = match.version();
            splits.add(new Split(match.path().toString(), version == null ? Map.of() : version.splitValues()));
            if (version != null) {
                bytes += version.size() * (config.kindOf(match.path()).isPacked() ? USUAL_COMPRESSION : 1);
            }
        }
        if (bytes > 0 && !files.get(0).stream()) {
            sample(files.get(0), bytes);
        }
        return splits;
    }

    /** Estimates the rows from the start of the first file, and warns of what is doubtful there. */
    private void sample(Glob.Match match, long bytes) {
        try (SourceFile first = new SourceFile(match.path(), match.version(), config, context)) {
            first.sample();
            if (first.records() > 0) {
                context.expectRows(Math.round((double) bytes * first.records() / first.consumed()));
            }
        } catch (IOException | StageException e) {
            // Reading the file will meet this again, and report it after the rows that come before.
            context.logger().log(System.Logger.Level.DEBUG, "the number of rows can't be estimated", e);
        }
    }

    @Override
    public void open(Dataset dataset, Split opened) {
        split = opened;
        described = dataset.schema();
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
        Path path = pathOf(split);
        FileVersion version = FileVersion.of(split);
        boolean opening = file == null;
        try {
            if (file == null) {
                if (version != null && !offset.isStart()) {
                    version.require(path);
                }
                file = new SourceFile(path, version, config, context);
                file.skipTo(offset.asLong(0));
            }
            boolean ended = file.read(batchSize, batch -> out.add(FieldOrder.follow(described, batch)));
            // No row is committed before this call returns, so one look does for a file that it reads whole.
            if (version != null && (opening || ended)) {
                version.require(path);
            }
            if (ended) {
                out.noMoreData();
            }
            // A pipe is never skipped into, so its offset only shows that it has moved.
            return version != null ? Offset.of(file.records()) : Offset.START.with("piped", file.records());
        } catch (IOException e) {
            throw FileFailures.reading(SourceFile.nameOf(path), e);
        }
    }

    /** A file that was read and has been moved away since has lost no rows. */
    @Override
    public void checkUnchanged(Dataset dataset, Split finished) throws IOException {
        FileVersion version = FileVersion.of(finished);
        if (version != null && Files.exists(pathOf(finished))) {
            version.require(pathOf(finished));
        }
    }

    private Path pathOf(Split part) {
        return config.path().getFileSystem().getPath(part.name());
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
