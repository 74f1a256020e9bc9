package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.DividingProcessor;
import io.stagecoach.api.Processor;
import io.stagecoach.runtime.pipeline.Port;
import io.stagecoach.runtime.state.Digest;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Carries batches down the graph on one thread: through its own instances of plain processors, into stations. */
final class Route implements AutoCloseable {
    private final Attempt attempt;
    private final Map<Step, Inline> inlines = new LinkedHashMap<>();
    private final Map<Step, Pace> paces = new HashMap<>();
    private String cause = "";
    private long handedOver;

    private record Inline(Instance<Processor> instance, Outputs outputs) {}

    Route(Attempt attempt) {
        this.attempt = attempt;
    }

    /** Names what the next batches result from, in a way that a replay repeats, so that their keys repeat too. */
    void startFrom(String newCause) {
        cause = newCause;
        handedOver = 0;
    }

    /** It lasts from one split to the next. */
    Pace paceOf(Step source) {
        return paces.computeIfAbsent(source, attempt::newPace);
    }

    /** The outputs of a step that runs on this thread. */
    Outputs outputsOf(Step step) {
        return attempt.outputs(step, (output, batch) -> emit(step, output, batch));
    }

    /** Takes note of a batch that a step is about to get on its main input. */
    void count(Step step, Batch batch) {
        step.stage.read.addAndGet(batch.size());
        step.stage.audience.read(batch, attempt.halt);
    }

    void emit(Step step, String output, Batch batch) {
        attempt.halt.check();
        if (output.equals(Port.ERRORS)) {
            step.stage.errors.addAndGet(batch.size());
        } else if (!output.equals(Port.EVENTS) && step.kind != Step.Kind.WRITER) {
            step.stage.written.addAndGet(batch.size());
        }
        step.stage.audience.emitted(output, batch, attempt.halt);
        Watch watch = attempt.session.watch;
        if (watch != null) {
            watch.emitted(step, output, batch);
        }
        attempt.observer.emitted(step, output, batch);
        for (Step.Edge edge : step.edges(output)) {
            if (edge.to().kind == Step.Kind.INLINE) {
                process(edge.to(), batch);
            } else {
                Batch keyed = batch.withKey(Digest.of(cause, Long.toString(handedOver++)));
                handOver(edge, keyed);
            }
        }
    }

    /** Tells the stations that a step's rows can reach that none will follow. */
    void end(Step step) {
        for (Step.Edge edge : step.handovers()) {
            attempt.inletsOf(edge.to()).forEach(station -> station.end(edge.side()));
        }
    }

    private void handOver(Step.Edge edge, Batch batch) {
        Step to = edge.to();
        List<Inlet> stations = attempt.inletsOf(to);
        int count = stations.size();
        BiConsumer<Integer, Batch> receiver =
                (station, part) -> stations.get(station).accept(to, part, edge.side());
        if (count > 1 && to.division != null) {
            to.division.divide(batch, count, receiver);
        } else if (count > 1) {
            Instance<Processor> divider = inlineOf(to).instance();
            // Whoever watches the stage sees whole rows, as in a local run.
            Batch sent = to.stage.audience.isEmpty()
                    ? divider.ask(processor -> ((DividingProcessor) processor).narrow(batch, edge.side()))
                    : batch;
            byte[] parts = divider.ask(processor -> ((DividingProcessor) processor).divide(sent, edge.side(), count));
            Division.deal(sent, count, row -> Byte.toUnsignedInt(parts[row]), receiver);
        } else {
            stations.forEach(station -> station.accept(to, batch, edge.side()));
        }
    }

    private void process(Step step, Batch batch) {
        Inline inline = inlineOf(step);
        count(step, batch);
        inline.instance()
                .tell(processor -> processor.process(batch, inline.outputs().main()));
        inline.outputs().flush();
    }

    private Inline inlineOf(Step step) {
        Inline inline = inlines.get(step);
        if (inline == null) {
            Outputs outputs = outputsOf(step);
            inline = new Inline(new Instance<>(step.stage, Processor.class, attempt.halt, outputs), outputs);
            inlines.put(step, inline);
            inline.instance().tell(processor -> processor.open(step.inputs));
        }
        return inline;
    }

    @Override
    public void close() {
        inlines.values().forEach(inline -> inline.instance().close());
    }
}
