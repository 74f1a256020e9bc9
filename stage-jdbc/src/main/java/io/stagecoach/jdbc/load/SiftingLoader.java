package io.stagecoach.jdbc.load;

import io.stagecoach.api.Context;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.RowSink;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Staging;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.Unmatched;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Inserts rows of which some are likely to be refused. The columns that constraints look at go to the staging table,
 * where a query finds the bad rows, and then the others are loaded. A window that is refused all the same is searched.
 */
final class SiftingLoader implements Way {
    private final Session session;
    private final Staging staging;
    private final RowSink sink;
    private final Loader searcher;
    private final Fitter fitter;
    private final List<Fitter.Fitted> window = new ArrayList<>();
    private long bytes;
    private boolean needed;
    private @Nullable RowSink sieve;
    private @Nullable Savepoint savepoint;

    SiftingLoader(Session session, Table table, Staging staging, Fitter fitter, Context context) throws SQLException {
        this.session = session;
        this.staging = staging;
        this.sink = session.sink(table, context.conversion());
        this.searcher = new Loader(session, table, sink, fitter, context, Loader.Detour.NONE);
        this.fitter = fitter;
    }

    void expectRefusals() {
        needed = true;
    }

    /** Whether rows were refused in the last window. */
    boolean isNeeded() {
        return needed;
    }

    @Override
    public void write(Fitter.Fitted fitted) throws SQLException {
        if (sieve == null) {
            sieve = staging.sieve();
            savepoint = session.connection().setSavepoint();
        }
        window.add(fitted);
        bytes += fitted.batch().byteSize();
        try {
            sieve.send(fitted.decoded(), 0, fitted.rows().size());
        } catch (SQLException e) {
            search(e);
        }
        if (bytes >= Window.BYTES_IN_MEMORY / 2) {
            flush();
        }
    }

    @Override
    public void flush() throws SQLException {
        if (sieve == null) {
            return;
        }
        List<Refusal> refusals;
        try {
            sieve.finish();
            refusals = staging.sift();
            needed = !refusals.isEmpty();
            sendAllBut(refusals);
        } catch (SQLException e) {
            search(e);
            return;
        }
        // Only now is it certain that each duplicate's original has loaded.
        Iterator<Fitter.Fitted> batches = endWindow().iterator();
        Fitter.Fitted fitted = batches.next();
        for (Refusal refusal : refusals) {
            while (refusal.row() >= fitted.rows().first() + fitted.rows().size()) {
                fitted = batches.next();
            }
            fitter.reject(
                    fitted.batch().row((int) (refusal.row() - fitted.rows().first())), refusal);
        }
    }

    private void sendAllBut(List<Refusal> refusals) throws SQLException {
        int next = 0;
        for (Fitter.Fitted fitted : window) {
            Rows rows = fitted.rows();
            for (int from = 0; from < rows.size(); ) {
                long bad = next < refusals.size() ? refusals.get(next).row() - rows.first() : Long.MAX_VALUE;
                int to = (int) Math.min(bad, rows.size());
                if (from < to) {
                    sink.send(rows, from, to);
                }
                next += to < rows.size() ? 1 : 0;
                from = to + 1;
            }
        }
        sink.finish();
    }

    private void search(SQLException failure) throws SQLException {
        session.refusal(failure);
        session.connection().rollback(savepoint);
        for (Fitter.Fitted fitted : endWindow()) {
            searcher.write(fitted);
        }
        searcher.flush();
    }

    private List<Fitter.Fitted> endWindow() throws SQLException {
        session.connection().releaseSavepoint(savepoint);
        List<Fitter.Fitted> ended = List.copyOf(window);
        window.clear();
        bytes = 0;
        sieve = null;
        return ended;
    }

    @Override
    public Unmatched committed() {
        return searcher.committed();
    }
}
