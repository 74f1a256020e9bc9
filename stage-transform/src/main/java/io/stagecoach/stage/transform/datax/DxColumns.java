package io.stagecoach.stage.transform.datax;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.datax.common.element.BoolColumn;
import com.alibaba.datax.common.element.DoubleColumn;
import com.alibaba.datax.common.element.LongColumn;
import com.alibaba.datax.common.exception.DataXException;
import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Field;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Range;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Speller;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.datax.api.Cells;
import io.stagecoach.stage.transform.columns.Fault;
import io.stagecoach.stage.transform.columns.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Picks and converts the fields of a text file's rows by their places, as the `column` list of DataX's txtfilereader does. */
@Stage(name = "dx-columns")
public final class DxColumns implements Processor {
    /**
     * @param columns the fields to make; by default, those of the input as they are
     * @param nullText the text that stands for NULL
     * @param text how to read a date that has no {@code format}
     */
    public record Config(List<Pick> columns, Optional<String> nullText, Spelling text) {}

    /**
     * @param index the place of an input field, from 0; a row that lacks it is an error row
     * @param value a constant, in place of {@code index}
     * @param type what the text is read as
     * @param format a date's SimpleDateFormat pattern, in the pipeline's time zone
     */
    public record Pick(
            @Range(min = 0) Optional<Integer> index,
            Optional<String> value,
            @Default("string") Kind type,
            Optional<String> format) {
        public Pick {
            if (index.isPresent() == value.isPresent()) {
                throw new IllegalArgumentException("a column has either an `index` or a `value`");
            }
        }
    }

    /** The types of DataX. */
    public enum Kind {
        STRING,
        LONG,
        DOUBLE,
        BOOLEAN,
        DATE
    }

    private final Config config;
    private final Context context;
    private final Speller speller;
    private final Speller local;

    public DxColumns(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.speller = new Speller(config.text(), context.conversion());
        this.local = new Speller(Spelling.DEFAULT, context.conversion());
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        boolean all = config.columns().isEmpty();
        Faults faults = new Faults(batch.size());
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int place = 0;
                place < (all ? batch.schema().size() : config.columns().size());
                place++) {
            Column column =
                    all ? withNulls(batch.column(place)) : pick(config.columns().get(place), batch, faults);
            columns.add(column);
            fields.add(Field.of("column_" + (place + 1), column.type()));
        }
        out.add(faults.sift(batch, batch.withColumns(Schema.of(fields), columns), context));
    }

    private Column withNulls(Column values) {
        if (config.nullText().isEmpty()) {
            return values;
        }
        int length = config.nullText().get().getBytes(UTF_8).length;
        ColumnBuilder changed = new ColumnBuilder(values.type(), values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.type().kind() == Type.Kind.TEXT
                    && values.isPacked(row)
                    && values.length(row) == length
                    && config.nullText().get().equals(values.get(row))) {
                changed.addNull();
            } else {
                changed.add(values, row);
            }
        }
        return changed.build();
    }

    private Column pick(Pick pick, Batch batch, Faults faults) {
        int index = pick.index().orElse(Integer.MAX_VALUE);
        Column values = index < batch.schema().size() ? batch.column(index) : null;
        if (values != null && pick.type() == Kind.STRING && !values.hasAbsent()) {
            return withNulls(values);
        }
        String field = values == null ? null : batch.schema().field(index).name();
        ColumnBuilder picked = ColumnBuilder.inferring();
        for (int row = 0; row < batch.size(); row++) {
            try {
                if (pick.value().isEmpty() && (values == null || values.isAbsent(row))) {
                    throw new ValueException("the row has no column " + index);
                }
                String text = values == null ? pick.value().get() : Cells.text(values, row, speller);
                picked.add(text == null || text.equals(config.nullText().orElse(null)) ? null : read(text, pick));
            } catch (ValueException | DataXException e) {
                faults.add(row, new Fault(ValueException.CODE, field, String.valueOf(e.getMessage())));
                picked.addNull();
            }
        }
        return picked.build();
    }

    private @Nullable Object read(String text, Pick pick) {
        return switch (pick.type()) {
            case STRING -> text;
            case LONG -> Cells.fromDataX(new LongColumn(text), speller);
            case DOUBLE -> Cells.fromDataX(new DoubleColumn(text), speller);
            case BOOLEAN -> new BoolColumn(text).asBoolean();
            case DATE ->
                speller.local(
                        pick.format().isPresent()
                                ? local.parse(text, List.of(pick.format().get()))
                                : speller.parse(text));
        };
    }
}
