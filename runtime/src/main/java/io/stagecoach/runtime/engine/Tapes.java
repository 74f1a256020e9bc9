package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.SplitState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** The splits of a run whose sources can't replay, kept from one attempt to the next. */
final class Tapes implements AutoCloseable {
    private final Set<RunStage> sources;
    private final Map<String, Map<String, Tape>> tapes = new ConcurrentHashMap<>();

    /** @param sources those whose rows are to be spooled */
    Tapes(Set<RunStage> sources) {
        this.sources = sources;
    }

    /** The rows of a split that follow its state: from its tape, or else straight from its source. */
    Producer open(Attempt attempt, Progress source, SplitState state, BiConsumer<String, Batch> receiver) {
        Step step = source.step;
        if (!sources.contains(step.stage)) {
            return new SourceProducer(step, state.split(), attempt.halt, attempt.batchSize, receiver);
        }
        return tapes.computeIfAbsent(step.key(), key -> new ConcurrentHashMap<>())
                .computeIfAbsent(state.split().name(), name -> new Tape(step, state, source.followed))
                .play(state.rows(), attempt.halt, receiver);
    }

    /** Whether another attempt would get every row since the last commit. */
    boolean canReplay() {
        return tapes.values().stream()
                .flatMap(splits -> splits.values().stream())
                .allMatch(Tape::canReplay);
    }

    /** Lets the rows go that every target has committed. */
    void release(Cut cut) {
        tapes.forEach((step, splits) -> {
            for (SplitState state : cut.splits().getOrDefault(step, List.of())) {
                Optional.ofNullable(splits.get(state.split().name())).ifPresent(tape -> tape.release(state.rows()));
            }
        });
    }

    @Override
    public void close() {
        tapes.values().forEach(splits -> splits.values().forEach(Tape::close));
    }
}
