package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Row;
import io.stagecoach.api.Split;
import io.stagecoach.runtime.state.SplitState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** How far all the splits of one dataset have been read. */
final class SourceProgress extends Progress {

    /** The datasets that are read to their end first. */
    final List<SourceProgress> prerequisites = new ArrayList<>();

    private final List<SplitState> splits;
    private boolean hasEnded;
    private int unfinished;
    private long rows;
    private long announcedRows;

    SourceProgress(Step step, List<SplitState> splits, boolean followed, boolean resumed) {
        super(step, followed);
        this.splits = new ArrayList<>(splits);
        this.unfinished = (int) splits.stream().filter(split -> !split.done()).count();
        this.hasEnded = unfinished == 0;
        this.rows = splits.stream().mapToLong(SplitState::rows).sum();
        this.announcedRows = resumed && unfinished == 0 ? rows : -1;
    }

    synchronized List<SplitState> splits() {
        return List.copyOf(splits);
    }

    @Override
    synchronized SplitState split(int index) {
        return splits.get(index);
    }

    /** Adds a split that has not been read, and returns its place. */
    synchronized int add(Split split) {
        splits.add(new SplitState(split, Offset.START, 0, false));
        unfinished++;
        return splits.size() - 1;
    }

    /** The places of the splits that lanes must read. */
    synchronized List<Integer> toRead() {
        return IntStream.range(0, splits.size())
                .filter(index -> followed || !splits.get(index).done())
                .boxed()
                .toList();
    }

    @Override
    synchronized boolean advance(int index, SplitState state) {
        SplitState before = splits.set(index, state);
        rows += state.rows() - before.rows();
        unfinished += (before.done() ? 1 : 0) - (state.done() ? 1 : 0);
        if (unfinished == 0) {
            hasEnded = true;
            notifyAll();
        }
        return unfinished == 0;
    }

    /** Whether no split has more data at present. */
    synchronized boolean isAtEnd() {
        return unfinished == 0;
    }

    /** Waits until every split has had no more data, if only for a moment. */
    synchronized void awaitEnd(Halt halt) {
        while (!hasEnded) {
            halt.await(this);
        }
    }

    @Override
    synchronized Optional<Batch> takeEvent() {
        if (rows == announcedRows) {
            return Optional.empty();
        }
        Map<String, Object> event = new LinkedHashMap<>();
        event.put("event", "no-more-data");
        event.put("rows", rows);
        announcedRows = rows;
        return Optional.of(Row.of(event).batch());
    }
}
