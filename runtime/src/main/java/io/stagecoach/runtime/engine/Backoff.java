package io.stagecoach.runtime.engine;

import io.stagecoach.api.RetryableException;
import java.lang.System.Logger.Level;
import java.math.BigDecimal;
import java.time.Duration;

/** Waits longer and longer for an outage to end, within a budget; for one thread. */
final class Backoff {
    private static final Duration FIRST = Duration.ofMillis(100);
    private static final Duration LONGEST = Duration.ofSeconds(10);

    /** A try that lasted longer was doing work for the rest of its time, not waiting. */
    private static final Duration LONGEST_TRY = Duration.ofSeconds(30);

    private final Session session;
    private Duration next = FIRST;
    private Duration spent = Duration.ZERO;
    private long tryStarted = System.nanoTime();

    Backoff(Session session) {
        this.session = session;
    }

    /** Starts a new budget, since there was progress. */
    void reset() {
        next = FIRST;
        spent = Duration.ZERO;
        tryStarted = System.nanoTime();
    }

    /** Returns when it is time to try again, and throws if the failure is no outage or the budget is spent. */
    void await(RunFailure failure, Halt halt) {
        RetryableException outage = failure.outage().orElseThrow(() -> failure);
        Duration budget = session.settings().retryFor();
        Duration delay = outage.delay().orElse(next);
        spent = spent.plus(min(Duration.ofNanos(System.nanoTime() - tryStarted), LONGEST_TRY))
                .plus(delay);
        if (spent.compareTo(budget) > 0) {
            throw new RunFailure(
                    failure.code(),
                    String.valueOf(failure.getMessage()),
                    "It did not end within " + spell(budget) + "; the pipeline setting `retryFor` allows longer.",
                    null);
        }
        session.log().log(Level.WARNING, failure.getMessage() + " (trying again in " + spell(delay) + ")");
        halt.sleep(delay);
        next = min(next.multipliedBy(2), LONGEST);
        tryStarted = System.nanoTime();
    }

    private static Duration min(Duration first, Duration second) {
        return first.compareTo(second) < 0 ? first : second;
    }

    private static String spell(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
    }
}
