package io.stagecoach.jdbc.load;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.RowSink;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.Unmatched;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sends rows to a sink so that one which the server refuses becomes an error row, and its neighbours load.
 *
 * <p>Rows are sent in windows, each behind a savepoint. A window that loads lets the next one be larger: up to what
 * fits in memory at first, and beyond that once savepoints grow scarce. One that is refused is rolled back and sent
 * again in windows that start small, down to a single batch, which is then searched.
 *
 * <p>Where nothing reads error rows, a refusal ends the run. Only the first window is then kept, to show the row.
 */
final class Loader implements Way {
    /** Beyond 64 subtransactions, PostgreSQL and Greenplum slow down for every session. */
    private static final int SAVEPOINTS_TO_SPARE = 40;

    private static final long LARGEST_WINDOW_BYTES = 1L << 30;

    private final Session session;
    private final Fitter fitter;
    private final Context context;
    private final RowSink sink;
    private final boolean canRollBack;
    private final Detour detour;
    private Unmatched unmatched = Unmatched.NONE;
    private Window window;
    private long windowLimit;
    private long windows;
    private boolean searching;
    private int resending;
    /** Whether all rows so far went the same way, so that the server counts them from the window's first. */
    private boolean oneStatement = true;

    private @Nullable List<TableColumn> columns;
    private boolean encoded;
    private @Nullable Savepoint savepoint;
    /** How many rows to try at once in a batch that holds a bad one; it follows how far apart those are. */
    private int stride = Integer.MAX_VALUE;

    /** A faster way to find the refused rows of a window than to send it again. */
    @FunctionalInterface
    interface Detour {
        Detour NONE = failure -> Optional.empty();

        /** The way that the window's rows are to take instead, if there is one for this failure. */
        Optional<Way> around(SQLException failure) throws SQLException;
    }

    Loader(Session session, Table table, RowSink sink, Fitter fitter, Context context, Detour detour)
            throws SQLException {
        this.detour = detour;
        this.session = session;
        this.fitter = fitter;
        this.context = context;
        this.sink = sink;
        this.canRollBack = canRollBack(session, table);
        this.window = new Window(context, Window.Keeps.ALL);
        this.windowLimit = table.has(Table.Trait.SELF_REFERENCE) ? Long.MAX_VALUE : Window.BYTES_IN_MEMORY;
    }

    static boolean canRollBack(Session session, Table table) throws SQLException {
        return !table.has(Table.Trait.NON_TRANSACTIONAL)
                && session.connection().getMetaData().supportsSavepoints();
    }

    @Override
    public void write(Fitter.Fitted fitted) throws SQLException {
        if (!canRollBack) {
            // One row is the most that a failed statement is sure to leave out whole.
            for (int row = 0; row < fitted.rows().size(); row++) {
                settle(fitted, row, row + 1);
            }
            return;
        }
        mark();
        window.add(fitted.batch(), fitted.rows().first());
        oneStatement &= !fitted.rows().hasAbsent()
                && (columns == null
                        || (columns.equals(fitted.rows().columns())
                                && encoded == (fitted.rows().encoded() != null)));
        encoded = fitted.rows().encoded() != null;
        columns = fitted.rows().columns();
        try {
            sink.send(fitted.rows(), 0, fitted.rows().size());
        } catch (SQLException e) {
            resend(e);
            return;
        }
        if (!sink.streams() || window.bytes() >= windowLimit) {
            endWindow();
        }
    }

    @Override
    public void flush() throws SQLException {
        while (window.batches() > 0) {
            endWindow();
        }
        release();
    }

    @Override
    public Unmatched committed() {
        Unmatched counted = unmatched;
        unmatched = Unmatched.NONE;
        windows = 0;
        return counted;
    }

    private void endWindow() throws SQLException {
        try {
            sink.finish();
        } catch (SQLException e) {
            resend(e);
            return;
        }
        release();
        boolean keepsRows = context.errorsAreRead();
        long largest = keepsRows && ++windows < SAVEPOINTS_TO_SPARE ? Window.BYTES_IN_MEMORY : LARGEST_WINDOW_BYTES;
        windowLimit = Math.max(windowLimit, Math.min(2 * window.bytes(), largest));
        window.close();
        window = new Window(context, keepsRows || searching ? Window.Keeps.ALL : Window.Keeps.FIRST_BATCH);
    }

    private void resend(SQLException failure) throws SQLException {
        Refusal refusal = undo(failure);
        if (!window.isWhole()) {
            fitter.reject(window.rowAt(oneStatement ? refusal.row() : -1), refusal);
            // Rejecting has ended the run; were it otherwise, the window's other rows would be lost.
            throw failure;
        }
        // Once rows are being sent again, the rest of their window must follow by the same way.
        Way faster = resending == 0 ? detour.around(failure).orElse(null) : null;
        searching = true;
        resending++;
        try (Window refused = window) {
            window = new Window(context, Window.Keeps.ALL);
            if (faster != null) {
                release();
                refused.replay((batch, number) -> faster.write(fitter.fit(batch, number)));
            } else if (refused.batches() == 1) {
                windowLimit = 0;
                refused.replay(this::search);
            } else {
                windowLimit = 0;
                refused.replay((batch, number) -> write(fitter.fit(batch, number)));
            }
        }
        resending--;
    }

    private void search(Batch batch, long number) throws SQLException {
        Fitter.Fitted fitted = fitter.fit(batch, number);
        for (int from = skip(fitted) ? batch.size() : 0; from < batch.size(); ) {
            int count = Math.min(stride, batch.size() - from);
            if (settle(fitted, from, from + count)) {
                stride = Math.max(stride, 2 * count);
            } else {
                stride = Math.max(count / 2, 1);
            }
            from += count;
        }
        release();
    }

    /** Has the server pass over the rows that it refuses, and tells whether it could. */
    private boolean skip(Fitter.Fitted fitted) throws SQLException {
        mark();
        Optional<List<Refusal>> skipped;
        try {
            skipped = sink.sendSkipping(fitted.rows());
        } catch (SQLException e) {
            undo(e);
            return false;
        }
        if (skipped.isEmpty()) {
            session.connection().rollback(savepoint);
            return false;
        }
        skipped.get().forEach(refusal -> fitter.reject(fitted.batch().row((int) refusal.row()), refusal));
        return true;
    }

    /** Loads or rejects each of the rows, and tells whether they all loaded at the first try. */
    private boolean settle(Fitter.Fitted fitted, int from, int to) throws SQLException {
        int start = from;
        while (start < to) {
            Refusal refusal = attempt(fitted.rows(), start, to);
            if (refusal == null) {
                break;
            }
            if (to - start == 1) {
                fitter.reject(fitted.batch().row(start), refusal);
                return false;
            }
            // The server's hint only says where to cut: a row is rejected when it has been refused on its own.
            boolean hinted = refusal.row() >= 0 && refusal.row() < to - start;
            int cut = start + (hinted ? (int) refusal.row() : (to - start) / 2);
            settle(fitted, start, cut);
            if (hinted) {
                settle(fitted, cut, cut + 1);
            }
            start = hinted ? cut + 1 : cut;
        }
        return start == from;
    }

    private @Nullable Refusal attempt(Rows rows, int from, int to) throws SQLException {
        mark();
        try {
            sink.tryOut(rows, from, to);
        } catch (SQLException e) {
            return undo(e);
        }
        release();
        return null;
    }

    /** Rolls back to the savepoint, which stays; or throws the failure if it is no row's fault. */
    private Refusal undo(SQLException failure) throws SQLException {
        Refusal refusal = session.refusal(failure);
        sink.takeUnmatched();
        if (savepoint != null) {
            session.connection().rollback(savepoint);
        }
        return refusal;
    }

    private void mark() throws SQLException {
        if (savepoint == null && canRollBack) {
            savepoint = session.marks().set();
        }
    }

    private void release() throws SQLException {
        unmatched = unmatched.plus(sink.takeUnmatched());
        if (savepoint != null) {
            session.marks().release(savepoint);
            savepoint = null;
        }
    }
}
