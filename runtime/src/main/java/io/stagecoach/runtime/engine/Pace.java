package io.stagecoach.runtime.engine;

import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.runtime.pipeline.Settings;
import java.time.Duration;

/**
 * How many rows one lane asks of a source. A commit waits for the rows of a whole call, so behind a slow processor there
 * must be few. It starts small, and settles where they are through in a quarter of the time between commits.
 */
final class Pace {
    private static final int FIRST_ROWS = 64;
    private static final int LEAP = 8;
    private static final int CALLS_A_COMMIT = 4;
    private static final long SHORTEST_CALL = Duration.ofMillis(250).toNanos();
    private static final double ALIKE = 1.5;

    private final int most;
    private final long wanted;
    private int rows;
    private long lastRows;
    private long lastNanos;

    /** @param commitEvery zero for the usual */
    Pace(int most, Duration commitEvery) {
        this.most = most;
        this.wanted = Math.max(SHORTEST_CALL, commitEvery.toNanos() / CALLS_A_COMMIT);
        this.rows = Math.min(most, FIRST_ROWS);
    }

    static Pace fixed(int rows) {
        return new Pace(rows);
    }

    private Pace(int rows) {
        this.most = rows;
        this.wanted = Long.MAX_VALUE;
        this.rows = rows;
    }

    /** A target that may get rows twice can tell that by the batches' keys, so there a replay must cut the same batches. */
    static boolean suits(Session session, Flow flow) {
        return flow.mode() != Load.Mode.ONCE
                && !session.isPreview()
                && session.deployment == null
                && session.outpost == null
                && session.settings().batchSize() == Settings.USUAL_BATCH_SIZE
                && flow.promises().values().stream().allMatch(promise -> promise.compareTo(Guarantee.ATOMIC) >= 0);
    }

    int rows() {
        return rows;
    }

    /** Takes in how long the stages after the source took over the rows of one call. */
    void took(long handed, long nanos) {
        if (handed == 0) {
            return;
        }
        // Where the time goes on the call and not on its rows, fewer would only slow the run.
        boolean fewerAreNoQuicker = (handed == 1 || Math.max(handed, lastRows) >= 2 * Math.min(handed, lastRows))
                && (double) Math.max(nanos, lastNanos) < ALIKE * (double) Math.min(nanos, lastNanos);
        long next = nanos <= wanted || fewerAreNoQuicker
                ? Math.max(rows, handed * (nanos <= wanted / LEAP ? LEAP : 2))
                : Math.min(rows, handed) / 2;
        rows = (int) Math.max(1, Math.min(most, next));
        lastRows = handed;
        lastNanos = nanos;
    }
}
