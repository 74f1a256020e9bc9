package io.stagecoach.jdbc.load;

import io.stagecoach.api.Context;
import io.stagecoach.api.Operation;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Staging;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.Unmatched;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gathers changes in a staging table, and applies them when it is flushed, so that the table is locked only just before
 * the commit. It keeps the rows meanwhile, to make error rows of those that are refused.
 *
 * <p>Staging tables cost more than a few changes do, and their locks add up in a run of many tables. After a stage's first
 * table, a few changes therefore wait in memory, and are sent by plain statements at the same moment.
 */
final class StagedLoader implements Way {
    private static final String FIRST_TABLE = "first staged table";
    static final int FEW_ROWS = 200;
    private static final int FEW_BYTES = 1 << 16;

    private final Session session;
    private final Table table;
    private final Staging staging;
    private final Fitter fitter;
    private final Context context;
    private final Lock lock;
    private final List<Fitter.Fitted> few = new ArrayList<>();
    private boolean mayBeFew;
    private @Nullable Loader plain;
    private @Nullable Loader gatherer;
    private Window window;
    private Unmatched unmatched = Unmatched.NONE;
    private boolean upserts;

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
        if (context.shared(FIRST_TABLE).isEmpty()) {
            context.share(FIRST_TABLE, table.name().toString());
        }
        this.mayBeFew = !staging.isOnlyWay()
                && !context.shared(FIRST_TABLE).equals(Optional.of(table.name().toString()));
    }

    private static Window newWindow(Context context) {
        return new Window(context, context.errorsAreRead() ? Window.Keeps.ALL : Window.Keeps.WHAT_FITS_IN_MEMORY);
    }

    /** Whether changes are waiting, which inserts must then follow. */
    boolean isGathering() {
        return gatherer != null || !few.isEmpty();
    }

    @Override
    public void write(Fitter.Fitted fitted) throws SQLException {
        upserts = upserts || fitted.rows().operations().contains(Operation.UPSERT);
        few.add(fitted);
        if (!mayBeFew
                || few.stream().mapToInt(each -> each.rows().size()).sum() > FEW_ROWS
                || few.stream().mapToLong(each -> each.batch().byteSize()).sum() > FEW_BYTES) {
            mayBeFew = false;
            for (Fitter.Fitted each : few) {
                gather(each);
            }
            few.clear();
        }
    }

    private void gather(Fitter.Fitted fitted) throws SQLException {
        if (gatherer == null) {
            gatherer = new Loader(session, table, staging.gatherer(), fitter, context, Loader.Detour.NONE);
        }
        window.add(fitted.batch(), fitted.rows().first());
        gatherer.write(fitted);
    }

    @Override
    public void pause() throws SQLException {
        if (gatherer != null) {
            gatherer.flush();
        }
    }

    @Override
    public void flush() throws SQLException {
        if (!few.isEmpty()) {
            if (plain == null) {
                plain = new Loader(session, table, staging.statements(), fitter, context, Loader.Detour.NONE);
            }
            lock.take(upserts);
            upserts = false;
            for (Fitter.Fitted each : few) {
                plain.write(each);
            }
            plain.flush();
            few.clear();
        }
        if (gatherer == null) {
            return;
        }
        gatherer.flush();
        gatherer = null;
        lock.take(upserts);
        upserts = false;
        unmatched = unmatched.plus(staging.apply(context.errorsAreRead()));
        try (Window applied = window) {
            window = newWindow(context);
            reject(applied);
        }
    }

    private void reject(Window applied) throws SQLException {
        Deque<Refusal> refusals = new ArrayDeque<>(staging.refusalsAfter(-1));
        if (refusals.isEmpty()) {
            return;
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
    }

    @Override
    public Unmatched committed() {
        Unmatched counted = plain == null ? unmatched : unmatched.plus(plain.committed());
        unmatched = Unmatched.NONE;
        return counted;
    }
}
