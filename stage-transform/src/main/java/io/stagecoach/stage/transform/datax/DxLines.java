package io.stagecoach.stage.transform.datax;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Speller;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Type;
import io.stagecoach.datax.api.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Makes each row one field of text: the line that DataX's txtfilewriter or streamwriter writes for it. */
@Stage(name = "dx-lines")
public final class DxLines implements Processor {
    /**
     * @param delimiter what separates the values
     * @param nullText what stands for NULL
     * @param csv whether values lose the white space around them, and are put in quotes where they need them
     * @param header the values of a first line, which becomes the field's name
     * @param text how times and bytes are spelled
     */
    public record Config(
            @Default(",") String delimiter,
            @Default("null") String nullText,
            boolean csv,
            List<String> header,
            Spelling text) {}

    private final Config config;
    private final Speller speller;

    public DxLines(Config config, Context context) {
        this.config = config;
        this.speller = new Speller(config.text(), context.conversion());
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        return schema();
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        ColumnBuilder lines = new ColumnBuilder(Type.TEXT, batch.size());
        List<String> values = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            values.clear();
            for (Column column : batch.columns()) {
                if (!column.isAbsent(row)) {
                    values.add(Objects.requireNonNullElse(Cells.text(column, row, speller), config.nullText()));
                }
            }
            lines.add(line(values));
        }
        out.add(batch.withColumns(schema(), List.of(lines.build())));
    }

    private Schema schema() {
        return Schema.of(Field.of(config.header().isEmpty() ? "line" : line(config.header()), Type.TEXT));
    }

    private String line(List<String> values) {
        StringJoiner line = new StringJoiner(config.delimiter());
        for (int place = 0; place < values.size(); place++) {
            line.add(config.csv() ? quoted(values.get(place).trim(), place == 0) : values.get(place));
        }
        return line.toString();
    }

    /** A first value is also quoted if its line could be taken for a blank one or a comment. */
    private String quoted(String value, boolean first) {
        boolean needed = value.contains("\"")
                || value.contains(config.delimiter())
                || value.contains("\n")
                || value.contains("\r")
                || (first && (value.isEmpty() || value.startsWith("#")));
        return needed ? '"' + value.replace("\"", "\"\"") + '"' : value;
    }
}
