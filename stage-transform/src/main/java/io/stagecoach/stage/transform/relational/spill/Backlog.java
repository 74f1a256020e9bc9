package io.stagecoach.stage.transform.relational.spill;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Spool;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Batches in the order in which they came: the first in memory, and the rest in a spool. */
public final class Backlog implements AutoCloseable {
    private final Room room;
    private final Allowance allowance;
    private final Deque<Batch> held = new ArrayDeque<>();
    private @Nullable Spool rest;

    public Backlog(Room room) {
        this.room = room;
        this.allowance = new Allowance(room);
    }

    public void add(Batch batch) {
        // A batch that came encoded would keep both of its forms.
        Batch decoded = batch.withColumns(batch.schema(), batch.columns());
        if (rest == null && allowance.add(Allowance.weigh(decoded))) {
            held.add(decoded);
            return;
        }
        if (rest == null) {
            rest = room.context().newSpool();
        }
        room.spill(decoded, rest);
    }

    public boolean isInMemory() {
        return rest == null;
    }

    public void forEach(Consumer<Batch> action) {
        held.forEach(action);
        forEachSpilled(action);
    }

    /** Hands over each batch, giving back its memory as it goes, and closes. */
    public void drain(Consumer<Batch> action) {
        for (Batch batch = held.poll(); batch != null; batch = held.poll()) {
            room.checkCancelled();
            allowance.add(-Allowance.weigh(batch));
            action.accept(batch);
        }
        forEachSpilled(action);
        close();
    }

    private void forEachSpilled(Consumer<Batch> action) {
        if (rest != null) {
            for (Batch batch : rest) {
                room.checkCancelled();
                action.accept(batch);
            }
        }
    }

    @Override
    public void close() {
        held.clear();
        allowance.set(0);
        if (rest != null) {
            rest.close();
            rest = null;
        }
    }
}
