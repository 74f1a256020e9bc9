package io.stagecoach.datax.api;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.exception.DataXException;
import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Speller;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.StageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Passes each row of a batch through a function on records; for one thread. */
public final class Records {
    /** The code of a row that a transformer failed on. */
    public static final String FAILED = "transformer-error";

    private static final Object KEPT = new Object();

    private final Context context;
    private final Speller speller;
    private final Rule rule;

    /** What a transformer does. */
    @FunctionalInterface
    public interface Rule {
        @Nullable
        Record apply(Record record) throws Exception;
    }

    public Records(Context context, Spelling spelling, Rule rule) {
        this.context = context;
        this.speller = new Speller(spelling, context.conversion());
        this.rule = rule;
    }

    /** Fails if the rows are known to have no field at a place. */
    public static void requirePlace(Schema schema, int place) {
        if (schema.isKnown() && place >= schema.size()) {
            throw new StageException(
                            "field-missing",
                            "there is no column " + place + ": the rows have " + schema.size() + ", which count from 0")
                    .atOption("columnIndex");
        }
    }

    public void process(Batch batch, BatchMaker out) {
        CurrentSpeller.during(speller, () -> transform(batch, out));
    }

    private void transform(Batch batch, BatchMaker out) {
        int[] kept = new int[batch.size()];
        List<@Nullable Object[]> results = new ArrayList<>(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            try {
                BatchRecord given = new BatchRecord(batch, row, speller);
                Record result = rule.apply(given);
                if (result != null) {
                    kept[results.size()] = row;
                    results.add(valuesOf(result, given));
                }
            } catch (Exception e) {
                requireNoDenial(e);
                context.reject(
                        batch.row(row),
                        FAILED,
                        null,
                        e instanceof DataXException && e.getMessage() != null ? e.getMessage() : e.toString());
            }
        }
        if (!results.isEmpty()) {
            out.add(changed(
                    results.size() == batch.size() ? batch : batch.select(Arrays.copyOf(kept, results.size())),
                    results));
        }
    }

    /** What the policy denies is no fault of a row. Transformers tend to wrap whatever they catch. */
    private static void requireNoDenial(Exception failure) {
        Set<Throwable> seen = new HashSet<>();
        for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
            if (cause instanceof SecurityException denial) {
                throw denial;
            }
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Object[] valuesOf(Record result, BatchRecord given) {
        @Nullable Object[] values = new Object[result.getColumnNumber()];
        for (int place = 0; place < values.length; place++) {
            values[place] =
                    result == given && given.keeps(place) ? KEPT : Cells.fromDataX(result.getColumn(place), speller);
        }
        return values;
    }

    private static Batch changed(Batch batch, List<@Nullable Object[]> results) {
        int width = results.stream().mapToInt(values -> values.length).max().orElse(0);
        Schema schema = batch.schema();
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int place = 0; place < width; place++) {
            if (isKept(results, place)) {
                fields.add(schema.field(place));
                columns.add(batch.column(place));
            } else {
                columns.add(columnAt(place, batch, results));
                fields.add(Field.of(nameAt(place, schema), columns.get(place).type()));
            }
        }
        return batch.withColumns(Schema.of(fields), columns);
    }

    private static boolean isKept(List<@Nullable Object[]> results, int place) {
        for (@Nullable Object[] values : results) {
            if (place >= values.length || values[place] != KEPT) {
                return false;
            }
        }
        return true;
    }

    private static Column columnAt(int place, Batch batch, List<@Nullable Object[]> results) {
        ColumnBuilder column = ColumnBuilder.inferring();
        for (@Nullable Object[] values : results) {
            if (place >= values.length) {
                column.addAbsent();
            } else if (values[place] == KEPT) {
                column.add(batch.column(place), column.size());
            } else {
                column.add(values[place]);
            }
        }
        return column.build();
    }

    private static String nameAt(int place, Schema schema) {
        if (place < schema.size()) {
            return schema.field(place).name();
        }
        String name = "column_" + (place + 1);
        while (schema.indexOf(name) >= 0) {
            name += "_";
        }
        return name;
    }
}
