package io.stagecoach.stage.transform.relational.spill;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Spool;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Several sorted streams of rows, which are spooled as they come and merged at the end. */
public final class SortedParts {
    private final Room room;
    private final Map<Integer, Spool> parts = new TreeMap<>();

    public SortedParts(Room room) {
        this.room = room;
    }

    public void add(int part, Keyed block) {
        parts.computeIfAbsent(part, first -> room.context().newSpool()).add(block.pack());
    }

    /** Hands over all the rows in order. */
    public void drain(Consumer<Batch> action) {
        new Merge(List.copyOf(parts.values()), room, Batch.FULL_BYTES).forEach(block -> action.accept(block.rows()));
        parts.values().forEach(Spool::close);
        parts.clear();
    }
}
