package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.DividingProcessor;
import io.stagecoach.api.JoiningProcessor;
import io.stagecoach.api.Spool;
import io.stagecoach.api.StatefulProcessor;
import io.stagecoach.runtime.state.ProcessorState;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a stateful processor, and spools its main input for as long as its side input lasts. */
final class StatefulStation extends Station {
    private final Step step;
    private final int part;
    private final @Nullable Inlet combiner;

    private final Optional<ProcessorState> restored;
    private boolean finished;

    @SuppressWarnings("NullAway.Init")
    private Outputs outputs;

    private @Nullable Instance<StatefulProcessor> instance;
    private @Nullable Spool waiting;

    StatefulStation(Attempt attempt, Step step, int part, @Nullable Inlet combiner) {
        super(attempt, List.of(step));
        this.step = step;
        this.part = part;
        this.combiner = combiner;
        this.restored = attempt.start.stateOf(step);
        this.finished = restored.map(ProcessorState::finished).orElse(false);
    }

    @Override
    void open() {
        outputs = attempt.outputs(step, (output, batch) -> {
            if (combiner != null && output.equals(BatchMaker.MAIN)) {
                combiner.accept(step, batch.withKey(Integer.toString(part)), false);
            } else {
                route.emit(step, output, batch);
            }
        });
        instance = new Instance<>(step.stage, StatefulProcessor.class, attempt.halt, outputs);
        instance.tell(processor -> processor.open(step.inputs));
        if (combiner != null) {
            instance.tell(processor -> ((DividingProcessor) processor).openPart());
        }
        restored.flatMap(ProcessorState::saved).ifPresent(state -> run(processor -> processor.restoreState(state)));
    }

    @Override
    void handle(Step to, Batch batch, boolean side) {
        if (!side && isLoadingSide()) {
            if (waiting == null) {
                waiting = step.stage.newSpool();
            }
            waiting.add(batch);
            return;
        }
        finished = false;
        route.startFrom(batch.key());
        if (side) {
            run(processor -> ((JoiningProcessor) processor).load(batch));
        } else {
            route.count(step, batch);
            run(processor -> processor.process(batch, outputs.main()));
        }
    }

    @Override
    void sideEnded() {
        if (waiting != null) {
            waiting.forEach(batch -> handle(step, batch, false));
            waiting.close();
            waiting = null;
        }
    }

    @Override
    void finish() {
        if (!finished) {
            route.startFrom(attempt.start.runKey() + step.key() + "/" + part);
            run(processor -> processor.finish(outputs.main()));
            finished = true;
        }
    }

    @Override
    void passEnd() {
        if (combiner == null) {
            super.passEnd();
        } else {
            combiner.end(false);
        }
    }

    /** The state for a checkpoint; nothing if rows are held that it would not cover. Runs on the station's thread. */
    Optional<ProcessorState> snapshot(boolean last) {
        if (waiting != null) {
            return Optional.empty();
        }
        Optional<byte[]> saved = Objects.requireNonNull(instance).ask(StatefulProcessor::saveState);
        boolean sideIsLost = step.reloadsSide && !attempt.flow.refills(step);
        if (attempt.isFollowed(step)
                && (sideIsLost || (saved.isEmpty() && instance.ask(StatefulProcessor::waitsForEnd)))) {
            throw new RunFailure(
                    "follow-refused",
                    step.stage.id()
                            + (sideIsLost
                                    ? ": nothing could be committed, because a resumed run would not read its input `with` again"
                                    : ": it holds rows until its input ends, which a followed input never does"),
                    sideIsLost
                            ? "Give `with` a source of its own, with no stage between that holds rows."
                            : "Run it on a schedule, without --follow.",
                    null);
        }
        // An incremental run that resumes may have more rows, even for a stage that had finished.
        boolean over = finished && (last || !sideIsLost || !step.inputs.mainIsIncremental());
        return (saved.isPresent() && !sideIsLost) || over
                ? Optional.of(new ProcessorState(saved, finished))
                : Optional.empty();
    }

    @Override
    void close() {
        if (instance != null) {
            instance.close();
        }
        if (waiting != null) {
            waiting.close();
        }
    }

    private void run(Instance.Action<StatefulProcessor> action) {
        Objects.requireNonNull(instance).tell(action);
        outputs.flush();
    }
}
