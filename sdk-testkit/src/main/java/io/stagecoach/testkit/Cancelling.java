package io.stagecoach.testkit;

import io.stagecoach.runtime.engine.RunOptions;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Stops a run of a source at a chosen moment, and fails unless the source then ends. */
final class Cancelling {
    private static final Duration POLL = Duration.ofMillis(10);
    private static final Duration STALLED = Duration.ofMillis(500);

    private Cancelling() {}

    /** Cancels as the second call of {@code produce} begins. Returns the outcome of a run that ended before that. */
    static Optional<Outcome> whileReading(StageTester tester, Duration patience) {
        AtomicInteger calls = new AtomicInteger();
        Watcher holding = call -> {
            if (call.is("produce") && calls.incrementAndGet() == 2) {
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }
            return call.proceed();
        };
        return stop(tester.batchSize(1), holding, trial -> calls.get() >= 2, patience);
    }

    /** Cancels once a call is blocked. Returns the outcome of a run that ended before that. */
    static Optional<Outcome> whileWaiting(StageTester tester, Duration patience) {
        AtomicInteger calls = new AtomicInteger();
        Watcher counting = call -> {
            calls.addAndGet(call.is("produce") ? 1 : 0);
            return call.proceed();
        };
        // A call before the first produce may only be slow because classes are loading.
        return stop(
                tester,
                counting,
                trial -> trial.spy
                        .callOlderThan(calls.get() > 0 ? STALLED : patience.dividedBy(2))
                        .isPresent(),
                patience);
    }

    private static Optional<Outcome> stop(
            StageTester tester, Watcher watcher, Predicate<Trial> due, Duration patience) {
        Trial trial = Trial.start(tester, watcher, RunOptions.DEFAULT);
        long start = System.nanoTime();
        while (!due.test(trial) && System.nanoTime() - start < tester.timeout.toNanos()) {
            if (trial.endsWithin(POLL)) {
                return Optional.of(trial.finish());
            }
        }
        try {
            trial.stop();
            boolean ended = trial.endsWithin(patience);
            Optional<String> place = trial.spy.callOlderThan(Duration.ZERO);
            if (!ended || place.isPresent()) {
                throw Rule.CANCELS.broken("it had not stopped " + Trial.spell(patience)
                        + " after cancel() and an interrupt. " + place.orElse(""));
            }
            return Optional.empty();
        } finally {
            trial.abandon();
        }
    }
}
