package io.stagecoach.stage.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.ErrorOperation;
import io.stagecoach.api.Field;
import io.stagecoach.api.Load;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.formats.BatchWriter;
import io.stagecoach.formats.CsvSyntax;
import io.stagecoach.formats.CsvWriter;
import io.stagecoach.formats.Format;
import io.stagecoach.formats.JsonWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** How one destination's rows become text, and which columns it has if it is CSV. */
final class Document {
    private static final String MESSAGE = "error_message";

    private final FileTarget.Config config;
    private final Load load;
    private final Path path;
    private final FileKind kind;
    private final Conversion conversion;
    private List<String> header = List.of();
    private BatchWriter writer;

    Document(FileTarget.Config config, Load load, Path path, Conversion conversion) {
        this.config = config;
        this.load = load;
        this.path = path;
        this.conversion = conversion;
        boolean untold = config.format() == null
                && String.valueOf(path.getFileName()).indexOf('.') < 0
                && FilePlace.isStream(path);
        kind = FileKind.of(path, untold ? Format.JSONL : config.format(), config.compression());
        writer = new JsonWriter(
                kind.format() == Format.JSON, config.plain(), config.lineEnd().text(), conversion);
        useHeader(config.columns());
    }

    Path path() {
        return path;
    }

    FileKind kind() {
        return kind;
    }

    Wrapping wrapping() {
        return new Wrapping(kind.compression(), config.encoding(), config.bom());
    }

    CsvSyntax syntax() {
        return config.syntax(kind.tabs());
    }

    BatchWriter writer() {
        return writer;
    }

    String lineEnd() {
        return config.lineEnd().text();
    }

    /** The CSV's columns; empty until they are settled. */
    List<String> header() {
        return header;
    }

    void useHeader(List<String> names) {
        if (kind.format() == Format.CSV) {
            header = names;
            CsvWriter csv = new CsvWriter(syntax(), lineEnd(), names, conversion);
            writer = config.verbatim() ? csv.verbatim() : csv;
        }
    }

    /** What comes before the first row. It settles the columns, if they are known. */
    byte[] opening() throws IOException {
        settleHeader(Schema.UNKNOWN);
        return writer.opening();
    }

    /** The batch as it is to be written. It settles the columns, and throws if a field has none. */
    Batch fit(Batch given) throws IOException {
        settleHeader(given.schema());
        Batch batch = load.errorRows() ? ErrorOperation.markPartial(given, header) : given;
        List<String> leftOut =
                writer instanceof CsvWriter csv ? new ArrayList<>(csv.fieldsLeftOut(batch)) : new ArrayList<>();
        if (load.errorRows() && !leftOut.contains(MESSAGE) && batch.schema().indexOf(MESSAGE) >= 0) {
            return leftOut.isEmpty() ? batch : withFieldsInMessage(batch, leftOut);
        }
        if (load.errorRows()) {
            leftOut.removeIf(ErrorFields::contains);
        }
        if (!leftOut.isEmpty()) {
            throw noColumn(leftOut);
        }
        if (kind.format() == Format.CSV && header.isEmpty()) {
            throw new StageException("no-fields", "a row with no fields can't start " + path + ". Name its `columns`.");
        }
        return batch;
    }

    /** Throws if the rows are known to have a field that {@code columns} lacks. */
    void checkColumns() {
        List<String> leftOut = new ArrayList<>(load.dataset().schema().names());
        leftOut.removeIf(name -> header.stream().anyMatch(name::equalsIgnoreCase));
        if (!header.isEmpty() && !leftOut.isEmpty() && !load.errorRows()) {
            throw noColumn(leftOut).atOption("columns");
        }
    }

    private StageException noColumn(List<String> fields) {
        return new StageException(
                "new-field",
                "the columns of " + path + " are " + header + ", which leaves no place for " + fields
                        + ". List every field in `columns` for a new file, drop the field, or write JSON.");
    }

    private void settleHeader(Schema first) {
        if (header.isEmpty()) {
            Schema known = load.dataset().schema();
            List<String> names = new ArrayList<>(known.names());
            first.names().stream().filter(name -> known.indexOf(name) < 0).forEach(names::add);
            if (load.errorRows()) {
                names.removeIf(ErrorFields::contains);
                if (!names.isEmpty() || first.isKnown()) {
                    ErrorFields.ALL.forEach(field -> names.add(field.name()));
                }
                if (first.indexOf(ErrorFields.OPERATION) >= 0) {
                    names.add(ErrorFields.OPERATION);
                }
            }
            useHeader(names);
        }
    }

    /** Error rows come in any shape, so the fields that have no column are kept in the message, as JSON. */
    private Batch withFieldsInMessage(Batch batch, List<String> names) throws IOException {
        Schema schema = batch.schema();
        List<Field> fields = new ArrayList<>();
        List<Column> values = new ArrayList<>();
        for (String name : names) {
            fields.add(schema.field(schema.indexOf(name)));
            values.add(batch.column(schema.indexOf(name)));
        }
        List<byte[]> others =
                new JsonWriter(false, false, "", conversion).writeEach(batch.withColumns(Schema.of(fields), values));
        int index = schema.indexOf(MESSAGE);
        ColumnBuilder messages = new ColumnBuilder(Type.TEXT, batch.size());
        for (int row = 0; row < batch.size(); row++) {
            String json = new String(others.get(row), UTF_8);
            String more = json.equals("{}") ? "" : " | Other fields: " + json;
            messages.add(Objects.toString(batch.column(index).get(row), "") + more);
        }
        List<Column> columns = new ArrayList<>(batch.columns());
        columns.set(index, messages.build());
        return batch.withColumns(
                schema.with(List.of(Field.of(schema.field(index).name(), Type.TEXT))), columns);
    }
}
