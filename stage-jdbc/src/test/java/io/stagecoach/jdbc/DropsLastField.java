package io.stagecoach.jdbc;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;

/** Promises its input's fields, and leaves the last one out of all batches but the first. */
@Stage(name = "drops-last-field")
public final class DropsLastField implements Processor {
    private boolean first = true;

    @Override
    public Schema describe(Inputs inputs, String output) {
        return inputs.main().schema();
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        int kept = batch.schema().size() - (first ? 0 : 1);
        first = false;
        out.add(batch.withColumns(
                Schema.of(batch.schema().fields().subList(0, kept)),
                batch.columns().subList(0, kept)));
    }
}
