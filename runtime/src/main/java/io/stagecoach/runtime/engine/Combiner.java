package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.DividingProcessor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one output of what the parts of a divided processor pass on. Each batch's key is the number of its part. */
final class Combiner extends Station {
    private final Step step;

    @SuppressWarnings("NullAway.Init")
    private Outputs outputs;

    private @Nullable Instance<DividingProcessor> instance;

    Combiner(Attempt attempt, Step step) {
        super(attempt, List.of(step));
        this.step = step;
    }

    @Override
    void open() {
        outputs = route.outputsOf(step);
        instance = new Instance<>(step.stage, DividingProcessor.class, attempt.halt, outputs);
        route.startFrom(attempt.start.runKey() + step.key());
        run(processor -> processor.open(step.inputs));
    }

    @Override
    void handle(Step to, Batch batch, boolean side) {
        run(processor -> processor.combine(Integer.parseInt(batch.key()), batch, outputs.main()));
    }

    @Override
    void finish() {
        run(processor -> processor.finishCombining(outputs.main()));
    }

    @Override
    void close() {
        if (instance != null) {
            instance.close();
        }
    }

    private void run(Instance.Action<DividingProcessor> action) {
        requireNonNull(instance).tell(action);
        outputs.flush();
    }
}
