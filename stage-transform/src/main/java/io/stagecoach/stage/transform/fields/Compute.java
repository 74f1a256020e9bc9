package io.stagecoach.stage.transform.fields;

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
import io.stagecoach.stage.transform.columns.Cast;
import io.stagecoach.stage.transform.columns.Faults;
import io.stagecoach.stage.transform.expression.Formula;
import java.util.LinkedHashMap;
import java.util.Map;

/** Adds or replaces fields, each with the value of a SQL expression. */
@Stage(name = "compute")
public final class Compute implements Processor {
    /** @param fields for each field its expression, such as {@code price * quantity}, which sees the fields above it */
    public record Config(Map<String, Template> fields) {
        public Config {
            if (fields.isEmpty()) {
                throw new IllegalArgumentException(
                        "`fields` must give a field an expression, as in `fields: {total: price * 2}`");
            }
        }
    }

    private final Config config;
    private final Context context;
    private final Map<String, Formula> formulas = new LinkedHashMap<>();
    private Schema described = Schema.UNKNOWN;

    public Compute(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        open(inputs);
        return described;
    }

    @Override
    public void begin() {
        Formula.begin(context);
    }

    @Override
    public void open(Inputs inputs) {
        described = inputs.main().schema();
        config.fields().forEach((name, text) -> {
            Formula formula = new Formula(text, "fields", name, false, described, context);
            formulas.put(name, formula);
            described = Batches.with(described, name, formula.type());
        });
    }

    @Override
    public void process(Batch whole, BatchMaker out) {
        Formula.inParts(whole, batch -> {
            Faults faults = new Faults(batch.size());
            Batch changed = batch;
            for (Map.Entry<String, Formula> entry : formulas.entrySet()) {
                Column column = entry.getValue().evaluate(changed, faults);
                if (described.isKnown()) {
                    column = new Cast(entry.getValue().type(), null)
                            .apply(column, entry.getKey(), context.conversion(), faults);
                }
                changed = Batches.with(changed, entry.getKey(), column);
            }
            out.add(faults.sift(batch, changed, context));
        });
    }
}
