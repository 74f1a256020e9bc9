package io.stagecoach.stage.transform.route;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Template;
import io.stagecoach.stage.transform.columns.Batches;
import io.stagecoach.stage.transform.columns.Faults;
import io.stagecoach.stage.transform.expression.Formula;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes on the rows for which a condition is true. The rest go to the output {@code others}. */
@Stage(name = "filter")
public final class Filter extends Router {
    private static final String OTHERS = "others";

    /** @param where a SQL condition, such as {@code age >= 18 and name like 'A%'} */
    public record Config(Template where) {}

    private final Config config;
    private @Nullable Formula condition;

    public Filter(Config config, Context context) {
        super(context);
        this.config = config;
    }

    @Override
    public List<String> outputs() {
        return List.of(OTHERS);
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
            boolean[] met = meeting(requireNonNull(condition), batch, faults);
            faults.reject(batch, context);
            out.add(Batches.where(batch, row -> met[row]));
            out.to(OTHERS).add(Batches.where(batch, row -> !met[row] && faults.get(row) == null));
        });
    }
}
