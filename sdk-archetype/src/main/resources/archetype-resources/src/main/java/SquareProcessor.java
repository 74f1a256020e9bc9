package ${package};

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Row;
import io.stagecoach.api.Stage;
import io.stagecoach.api.ValueException;

/** Adds the square of the field n. */
@Stage(name = "${artifactId}-processor")
public final class SquareProcessor implements Processor {
    private final Context context;

    public SquareProcessor(Context context) {
        this.context = context;
    }

    /** Passes each row on, or sends it to the stage's errors output. */
    @Override
    public void process(Batch batch, BatchMaker out) {
        for (Row row : batch) {
            try {
                long n = row.getLong("n");
                long square = Math.multiplyExact(n, n);
                out.add(row).set("square", square);
            } catch (ValueException | ArithmeticException e) {
                context.reject(row, "no-square", "n", e.getMessage());
            }
        }
    }
}
