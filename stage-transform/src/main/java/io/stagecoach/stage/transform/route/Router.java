package io.stagecoach.stage.transform.route;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.stage.transform.columns.Fault;
import io.stagecoach.stage.transform.columns.Faults;
import io.stagecoach.stage.transform.expression.Formula;

/** What the stages that choose rows by conditions do alike. */
abstract class Router implements Processor {
    private static final Fault UNDECIDED = new Fault(
            "change-incomplete",
            null,
            "the update or delete lacks a field that the condition tests, so there is no telling where it belongs."
                    + " Say so with coalesce(condition, true) or coalesce(condition, false).");

    final Context context;

    Router(Context context) {
        this.context = context;
    }

    @Override
    public abstract void open(Inputs inputs);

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

    /** The rows that meet a condition. A change that does not say gains a fault, as it may concern a row that did. */
    static boolean[] meeting(Formula condition, Batch batch, Faults faults) {
        Column truth = condition.evaluate(batch, faults);
        boolean[] met = new boolean[batch.size()];
        for (int row = 0; row < met.length; row++) {
            met[row] = truth.isPacked(row) && truth.packed(row) != 0;
            if (truth.isAbsent(row)
                    && (batch.operation(row) == Operation.UPDATE || batch.operation(row) == Operation.DELETE)) {
                faults.add(row, UNDECIDED);
            }
        }
        return met;
    }
}
