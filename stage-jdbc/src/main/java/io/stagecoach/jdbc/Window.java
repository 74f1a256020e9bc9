package io.stagecoach.jdbc;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Spool;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The batches that were sent since the last savepoint, to send again if the server refuses one of their rows. */
final class Window implements AutoCloseable {
    private static final long BYTES_IN_MEMORY = 2L * Batch.FULL_BYTES;

    private final Context context;
    private final List<Batch> first = new ArrayList<>();
    private @Nullable Spool rest;
    private int batches;
    private long bytes;

    /** Takes a batch of a window. */
    @FunctionalInterface
    interface Receiver {
        void accept(Batch batch) throws SQLException;
    }

    Window(Context context) {
        this.context = context;
    }

    void add(Batch batch) {
        if (bytes < BYTES_IN_MEMORY) {
            first.add(batch);
        } else {
            if (rest == null) {
                rest = context.newSpool();
            }
            rest.add(batch);
        }
        batches++;
        bytes += batch.byteSize() + batch.size();
    }

    int batches() {
        return batches;
    }

    long bytes() {
        return bytes;
    }

    void replay(Receiver receiver) throws SQLException {
        for (Batch batch : first) {
            receiver.accept(batch);
        }
        if (rest != null) {
            for (Batch batch : rest) {
                receiver.accept(batch);
            }
        }
    }

    @Override
    public void close() {
        if (rest != null) {
            rest.close();
        }
    }
}
