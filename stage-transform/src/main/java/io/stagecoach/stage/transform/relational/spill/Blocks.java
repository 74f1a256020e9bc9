package io.stagecoach.stage.transform.relational.spill;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Batches in the order of their keys, each with a row or more, to be read once. */
@FunctionalInterface
public interface Blocks {
    /** The next batch; null after the last. */
    @Nullable
    Keyed next();

    default void forEach(Consumer<Keyed> action) {
        for (Keyed block = next(); block != null; block = next()) {
            action.accept(block);
        }
    }
}
