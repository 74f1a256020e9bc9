package io.stagecoach.stage.transform.relational.spill;

import io.stagecoach.api.Batch;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.key.KeyPart;
import java.util.List;
import java.util.function.Consumer;

/** Puts rows back into the order in which they came, after they have been sorted by something else. */
public final class Sequence {
    /** The field that holds a row's number meanwhile. No pipeline can name it. */
    public static final String FIELD = "\0sequence";

    private final Sorter sorter;
    private long next;

    public Sequence(Room room) {
        this.sorter = new Sorter(room);
    }

    /** The rows with their numbers. */
    public Batch number(Batch batch) {
        ColumnBuilder numbers = new ColumnBuilder(Type.BIGINT, batch.size());
        for (int row = 0; row < batch.size(); row++) {
            numbers.addPacked(next++);
        }
        return Columns.append(batch, FIELD, numbers.build());
    }

    /** Takes back rows that have numbers. */
    public void add(Batch numbered) {
        sorter.add(new Keyed(
                Columns.without(numbered, FIELD), KeyPart.encode(List.of(KeyPart.PLAIN), List.of(FIELD), numbered)));
    }

    public void drain(Consumer<Batch> action) {
        sorter.drain(action);
    }
}
