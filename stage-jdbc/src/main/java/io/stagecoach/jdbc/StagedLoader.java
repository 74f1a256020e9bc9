package io.stagecoach.jdbc;

import io.stagecoach.api.Context;
import io.stagecoach.api.Operation;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Staging;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.Unmatched;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows in a staging table, and applies them when it is flushed, so that the table is locked only just before
 * the commit. It keeps the rows meanwhile, to make error rows of those that are refused.
 */
final class StagedLoader implements Way {
    /** Inserts need no lock, and go back to the direct way once this many bytes of them had no bad row. */
    private static final long SCREENED_BYTES = 256L << 20;

    private final Session session;
    private final Table table;
    private final Staging staging;
    private final Fitter fitter;
    private final Context context;
    private final Lock lock;
    private @Nullable Loader gatherer;
    private Window window;
    private Unmatched unmatched = Unmatched.NONE;
    private boolean screening;
    private boolean changes;
    private boolean upserts;

    /** Whether the staging table holds rows that have been applied. */
    private boolean used;

    /** Takes the locks that changes need. */
    @FunctionalInterface
    interface Lock {
        void take(boolean upserts) throws SQLException;
    }

    StagedLoader(Session session, Table table, Staging staging, Fitter fitter, Context context, Lock lock) {
        this.session = session;
        this.table = table;
        this.staging = staging;
        this.fitter = fitter;
        this.context = context;
        this.lock = lock;
        this.window = newWindow(context);
    }

    private static Window newWindow(Context context) {
        return new Window(context, context.errorsAreRead() ? Window.Keeps.ALL : Window.Keeps.WHAT_FITS_IN_MEMORY);
    }

    /** Whether the rows should come this way: they are changes, follow changes, or may well be refused. */
    boolean wants(Rows rows) {
        return (changes || screening || !rows.onlyInserts()) && staging.takes(rows);
    }

    boolean isOnlyWay() {
        return staging.isOnlyWay();
    }

    /** Starts to take inserts, if a query can find what the server has refused among such rows. */
    boolean startScreening(SQLException failure, Rows rows) {
        screening = staging.screens(failure) && staging.takes(rows);
        return screening;
    }

    @Override
    public void write(Fitter.Fitted fitted) throws SQLException {
        if (gatherer == null) {
            gatherer = new Loader(session, table, staging.open(), fitter, context, Loader.Detour.NONE);
        }
        if (used) {
            used = false;
            staging.clear();
        }
        Rows rows = fitted.rows();
        staging.expect(rows);
        changes |= !rows.onlyInserts();
        upserts = upserts || rows.operations().contains(Operation.UPSERT);
        window.add(fitted.batch(), rows.first());
        gatherer.write(fitted);
        if (!changes && window.bytes() >= SCREENED_BYTES) {
            flush();
        }
    }

    @Override
    public void pause() throws SQLException {
        if (gatherer != null) {
            gatherer.flush();
        }
    }

    @Override
    public void flush() throws SQLException {
        if (window.batches() == 0) {
            return;
        }
        pause();
        if (changes) {
            lock.take(upserts);
        }
        unmatched = unmatched.plus(staging.apply(context.errorsAreRead()));
        try (Window applied = window) {
            screening = reject(applied);
        }
        used = true;
        window = newWindow(context);
        changes = false;
        upserts = false;
    }

    /** Tells whether there was any row to reject. */
    private boolean reject(Window applied) throws SQLException {
        Deque<Refusal> refusals = new ArrayDeque<>(staging.refusalsAfter(-1));
        if (refusals.isEmpty()) {
            return false;
        }
        applied.replay((batch, first) -> {
            while (!refusals.isEmpty() && refusals.element().row() < first + batch.size()) {
                Refusal refusal = refusals.remove();
                fitter.reject(batch.row((int) (refusal.row() - first)), refusal);
                if (refusals.isEmpty()) {
                    refusals.addAll(staging.refusalsAfter(refusal.row()));
                }
            }
        });
        return true;
    }

    @Override
    public Unmatched committed() {
        if (gatherer != null) {
            gatherer.committed();
        }
        used = false;
        Unmatched counted = unmatched;
        unmatched = Unmatched.NONE;
        return counted;
    }
}
