package io.stagecoach.testkit;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Row;
import io.stagecoach.api.RowWriter;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Throws an exception into a source or processor as it adds its first row, to see whether that comes out again. */
final class Tripwire implements Watcher {
    private static final String MESSAGE = "the conformance suite threw this, to see whether the stage lets it out";

    private final AtomicBoolean tripped = new AtomicBoolean();
    private volatile @Nullable String swallowedIn;

    /**
     * Fails if the stage went on as though nothing had happened.
     *
     * @param usualErrors how many rows it rejects when it is left alone
     */
    void judge(Object suite, Outcome outcome, int usualErrors) {
        if (!tripped.get()) {
            outcome.succeeded();
            throw Rule.FAILURES.skipped(suite, "The stage added no row.");
        }
        if (swallowedIn != null && outcome.errors().size() <= usualErrors) {
            throw Rule.FAILURES.broken("out.add() was made to throw, and " + swallowedIn
                    + "() swallowed the exception and returned as usual.");
        }
    }

    @Override
    public @Nullable Object around(Call call) throws Exception {
        if (tripped.get() || !(call.movesRows() || call.is("finish"))) {
            return call.proceed();
        }
        Object answer = call.with(BatchMaker.class, new Wired(call.argument(BatchMaker.class)))
                .proceed();
        if (tripped.get()) {
            swallowedIn = call.method().getName();
        }
        return answer;
    }

    private final class Wired implements BatchMaker {
        private final BatchMaker out;

        Wired(BatchMaker out) {
            this.out = out;
        }

        @Override
        public RowWriter add() {
            return tripOnce().add();
        }

        @Override
        public RowWriter add(Row row) {
            return tripOnce().add(row);
        }

        @Override
        public void add(Batch batch) {
            tripOnce().add(batch);
        }

        @Override
        public BatchMaker to(String output) {
            return new Wired(out.to(output));
        }

        @Override
        public void noMoreData() {
            out.noMoreData();
        }

        private BatchMaker tripOnce() {
            if (!tripped.getAndSet(true)) {
                throw new IllegalStateException(MESSAGE);
            }
            return out;
        }
    }
}
