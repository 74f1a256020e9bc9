package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Batch;
import io.stagecoach.stage.transform.relational.spill.Picks;
import java.util.function.Consumer;

/** Gathers matched rows into batches, and hands on what a stage makes of them. */
final class Pairs {
    /** More than a batch takes, so that a batch whose rows each match once passes whole and shares its columns. */
    static final long MAX_BYTES = 4L * Batch.FULL_BYTES;

    final Picks main = new Picks(MAX_BYTES);
    final Picks side;
    final Picks unmatched;

    private final Results results;
    private final Consumer<Batch> out;

    Pairs(Picks side, Picks unmatched, Results results, Consumer<Batch> out) {
        this.side = side;
        this.unmatched = unmatched;
        this.results = results;
        this.out = out;
    }

    /** Hands on rows that are side by side already. */
    void add(Batch rows, Batch matches, boolean[] found) {
        if (rows.size() > 0) {
            out.accept(results.matched(rows, matches, found));
        }
    }

    /** Pairs a row with the last one that was added to {@link #side}. */
    void add(Batch batch, int row) {
        main.add(batch, row);
        if (main.isFull() || side.isHeavy() || main.holdsMuch() || side.holdsMuch()) {
            flushMatched();
        }
    }

    /** Called after each row that is added to {@link #unmatched}. */
    void addedUnmatched() {
        if (unmatched.isFull() || unmatched.holdsMuch()) {
            flushUnmatched();
        }
    }

    void flushMatched() {
        boolean[] found = side.found();
        add(main.take(), side.take(), found);
    }

    void flushUnmatched() {
        if (unmatched.size() > 0) {
            out.accept(results.unmatched(unmatched.take()));
        }
    }
}
