package io.stagecoach.stage.transform.route;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Template;
import io.stagecoach.stage.transform.columns.Batches;
import io.stagecoach.stage.transform.columns.Faults;
import io.stagecoach.stage.transform.expression.Formula;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes on the rows for which a condition is true. The rest go to the output {@code others}. */
@Stage(name = "filter")
public final class Filter implements Processor {
    private static final String OTHERS = "others";

    /** @param where a SQL condition, such as {@code age >= 18 and name like 'A%'} */
    public record Config(Template where) {}

    private final Config config;
    private final Context context;
    private @Nullable Formula condition;

    public Filter(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    @Override
    public List<String> outputs() {
        return List.of(OTHERS);
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        if (output.equals(BatchMaker.MAIN)) {
            open(inputs);
        }
        return inputs.main().schema();
    }

    @Override
    public void begin() {
        Formula.begin(context);
    }

    @Override
    public void open(Inputs inputs) {
        condition = new Formula(
                config.where(), "where", "where", true, inputs.main().schema(), context);
    }

    @Override
    public void process(Batch whole, BatchMaker out) {
        Formula.inParts(whole, batch -> {
            Faults faults = new Faults(batch.size());
            Column truth = requireNonNull(condition).evaluate(batch, faults);
            faults.reject(batch, context);
            out.add(Batches.where(batch, row -> isTrue(truth, row)));
            out.to(OTHERS).add(Batches.where(batch, row -> !isTrue(truth, row) && faults.get(row) == null));
        });
    }

    static boolean isTrue(Column truth, int row) {
        return truth.isPacked(row) && truth.packed(row) != 0;
    }

    @Override
    public void close() {
        if (condition != null) {
            condition.close();
        }
    }
}
