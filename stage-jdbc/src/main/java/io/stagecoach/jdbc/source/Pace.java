package io.stagecoach.jdbc.source;

import io.stagecoach.api.Batch;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.RowReader;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Holds all of a source's lanes together to a number of rows a second. */
final class Pace {
    private static final int BATCHES_A_SECOND = 10;

    private final long rowsPerSecond;
    private long due = System.nanoTime();

    Pace(long rowsPerSecond) {
        this.rowsPerSecond = rowsPerSecond;
    }

    /** The reader, slowed down, and with batches so small that the server sees no bursts. */
    RowReader limit(RowReader reader) {
        return batchSize -> {
            Batch batch = reader.read((int) Math.min(batchSize, Math.max(1, rowsPerSecond / BATCHES_A_SECOND)));
            if (batch != null) {
                sleep(Duration.ofNanos(reserve(batch.size(), System.nanoTime())));
            }
            return batch;
        };
    }

    /** How many nanoseconds from now the rows have to wait. Time in which nothing was read is not saved up. */
    synchronized long reserve(int rows, long now) {
        long wait = Math.max(0, due - now);
        due = now + wait + TimeUnit.SECONDS.toNanos(rows) / rowsPerSecond;
        return wait;
    }

    static void sleep(Duration time) {
        try {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
        } catch (InterruptedException e) {
            throw stopped(e);
        }
    }

    static StageException stopped(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new StageException("stopped", "the run was stopped", cause);
    }
}
