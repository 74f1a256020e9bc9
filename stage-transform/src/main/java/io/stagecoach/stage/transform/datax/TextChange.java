package io.stagecoach.stage.transform.datax;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Speller;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.datax.api.Cells;
import io.stagecoach.datax.api.Records;
import io.stagecoach.stage.transform.columns.Batches;
import io.stagecoach.stage.transform.columns.Fault;
import io.stagecoach.stage.transform.columns.Faults;
import org.jspecify.annotations.Nullable;

/** A transformer that makes new text of the field at one place. */
abstract class TextChange implements Processor {
    private final int place;
    private final Spelling spelling;
    private final Context context;
    private @Nullable Speller speller;

    TextChange(int place, Spelling spelling, Context context) {
        this.place = place;
        this.spelling = spelling;
        this.context = context;
    }

    /** @throws ValueException to make the row an error row */
    abstract @Nullable String change(@Nullable String text);

    @Override
    public final Schema describe(Inputs inputs, String output) {
        Schema schema = inputs.main().schema();
        Records.requirePlace(schema, place);
        return schema.isKnown() ? Batches.with(schema, schema.field(place).name(), Type.TEXT) : schema;
    }

    @Override
    public final void open(Inputs inputs) {
        speller = new Speller(spelling, context.conversion());
    }

    @Override
    public final void process(Batch batch, BatchMaker out) {
        Records.requirePlace(batch.schema(), place);
        String name = batch.schema().field(place).name();
        Column values = batch.column(place);
        ColumnBuilder changed = new ColumnBuilder(Type.TEXT, batch.size());
        Faults faults = new Faults(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            try {
                if (values.isAbsent(row)) {
                    throw new ValueException("the row has no column " + place);
                }
                changed.add(change(Cells.text(values, row, requireNonNull(speller))));
            } catch (ValueException e) {
                faults.add(row, new Fault(Records.FAILED, name, String.valueOf(e.getMessage())));
                changed.addNull();
            }
        }
        out.add(faults.sift(batch, Batches.with(batch, name, changed.build()), context));
    }
}
