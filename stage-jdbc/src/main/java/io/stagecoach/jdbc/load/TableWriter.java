package io.stagecoach.jdbc.load;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Operation;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.jdbc.dialect.OnDuplicate;
import io.stagecoach.jdbc.dialect.RowSink;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Staging;
import io.stagecoach.jdbc.dialect.StatementSink;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.Unmatched;
import io.stagecoach.jdbc.writing.Intake;
import io.stagecoach.jdbc.writing.TargetConfig;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one load's rows to its table, each batch by the fastest way that keeps the outcome of their order. */
public final class TableWriter {
    private final Session session;
    private final Intake intake;
    private final Context context;
    private final Table table;
    private final List<String> keys;
    private final Fitter fitter;
    private final List<Way> ways = new ArrayList<>();
    private final Optional<Slice> slice;

    /** Where nothing reads error rows, a refusal undoes the whole transaction anyway. */
    private final boolean undoesKeyChanges;

    private @Nullable Way current;
    private @Nullable Way keyChanges;
    private @Nullable Loader direct;
    private @Nullable Loader ordered;
    private @Nullable StagedLoader staged;
    private @Nullable SiftingLoader sifting;
    private @Nullable Staging staging;
    private boolean askedForStaging;
    private boolean keysMayChange;
    private boolean locked;
    private long given;

    public TableWriter(Session session, Intake intake, Table table, Context context) throws SQLException {
        this.session = session;
        this.intake = intake;
        this.context = context;
        this.table = table;
        this.keys = intake.keys(table);
        this.fitter = new Fitter(table, session.dialect(), intake, context);
        this.undoesKeyChanges =
                context.errorsAreRead() && intake.tellsDeletesApart() && Loader.canRollBack(session, table);
        Optional<Template> where = intake.config().replace().flatMap(TargetConfig.Replace::where);
        this.slice = where.isEmpty() ? Optional.empty() : Optional.of(new Slice(session, table, where.get(), context));
    }

    public void write(Batch input) throws SQLException {
        Batch batch = intake.load().errorRows()
                ? StoredErrors.toStore(input, table)
                : StoredErrors.asFirstMeant(input, table, intake);
        boolean pairs = !batch.onlyInserts() && intake.tellsDeletesApart() && takesKeyChangesInPairs(batch);
        List<Batch> parts = pairs ? KeyChangeLoader.parts(batch) : List.of(batch);
        for (Batch part : parts) {
            write(part, pairs && part.otherHalf(0) >= 0, parts.size() > 1 && part.size() < StagedLoader.FEW_ROWS);
        }
    }

    /** Whether the batch has changed keys that can't go as plain deletes and inserts. Throws if they can't go at all. */
    private boolean takesKeyChangesInPairs(Batch batch) throws SQLException {
        int[] newKeys =
                IntStream.range(0, batch.size()).filter(batch::hasNewKey).toArray();
        if (newKeys.length == 0) {
            return false;
        }
        if (!keysMayChange) {
            pause();
            KeyChangeLoader.requireNoCascade(session, table.name());
            keysMayChange = true;
        }
        boolean lacksColumns = IntStream.of(newKeys).anyMatch(row -> !fitter.fillsEveryColumn(batch, row));
        if (lacksColumns && intake.config().writers() > 1) {
            throw new StageException(
                            "key-change-refused",
                            "a row of " + table.name() + " changes its key, and only a lone writer can keep the columns"
                                    + " that the input lacks.")
                    .atOption("writers");
        }
        return lacksColumns || undoesKeyChanges;
    }

    /**
     * @param keyPairs whether the rows are the halves of changed keys
     * @param few whether the rows lie between changed keys, and are too few to be worth staging
     */
    private void write(Batch batch, boolean keyPairs, boolean few) throws SQLException {
        Fitter.Fitted fitted = fitter.fit(batch, given);
        if (slice.isPresent() && fitted.rows().size() > 0) {
            Batch inside = slice.get().keepInside(fitted, this::pause);
            fitted = inside.size() == fitted.rows().size() ? fitted : fitter.fit(inside, given);
        }
        given += batch.size();
        if (fitted.rows().size() > 0) {
            Way way = keyPairs ? keyChanges() : wayOf(fitted.rows(), few);
            if (way != current) {
                flush();
                current = way;
            }
            if ((way == ordered || way == keyChanges) && !fitted.rows().onlyInserts()) {
                lock(fitted.rows().operations().contains(Operation.UPSERT));
            }
            way.write(fitted);
        }
    }

    public void flush() throws SQLException {
        // A flush may send the rows on by another way.
        for (Way flushed = null; current != null && current != flushed; ) {
            flushed = current;
            flushed.flush();
        }
    }

    /** Leaves the session free for another table. */
    public void pause() throws SQLException {
        for (Way paused = null; current != null && current != paused; ) {
            paused = current;
            paused.pause();
        }
    }

    public void committed() {
        locked = false;
        if (staging != null) {
            staging.committed();
        }
        Unmatched unmatched = ways.stream().map(Way::committed).reduce(Unmatched.NONE, Unmatched::plus);
        if (unmatched.updates() > 0) {
            context.count("unmatched updates", unmatched.updates());
        }
        if (unmatched.deletes() > 0) {
            context.count("unmatched deletes", unmatched.deletes());
        }
    }

    private Way keyChanges() throws SQLException {
        if (keyChanges == null) {
            keyChanges = added(new KeyChangeLoader(session, statements(), fitter, undoesKeyChanges));
        }
        return keyChanges;
    }

    private StatementSink statements() throws SQLException {
        pause();
        return session.dialect().statements(session, table, keys, context.conversion());
    }

    private Way wayOf(Rows rows, boolean few) throws SQLException {
        boolean plainInserts = rows.onlyInserts() && (staged == null || !staged.isGathering());
        if (plainInserts && intake.inBulk()) {
            return sifting != null && sifting.isNeeded() ? sifting : direct();
        }
        if (intake.config().onDuplicate() != OnDuplicate.REJECT) {
            throw new StageException("bad-operation", "`onDuplicate` takes only inserts, and a row is a change.");
        }
        if (!askedForStaging && !plainInserts) {
            pause();
        }
        Staging gathering = plainInserts ? null : staging();
        if (gathering != null && ((intake.inBulk() && !few) || gathering.isOnlyWay()) && gathering.takes(rows)) {
            if (staged == null) {
                staged = added(new StagedLoader(session, table, gathering, fitter, context, this::lock));
            }
            return staged;
        }
        if (ordered == null) {
            ordered = loader(statements(), Loader.Detour.NONE);
        }
        return ordered;
    }

    private Loader direct() throws SQLException {
        if (direct == null) {
            OnDuplicate onDuplicate = intake.config().onDuplicate();
            RowSink sink = onDuplicate == OnDuplicate.REJECT
                    ? session.sink(table, context.conversion())
                    : session.dialect().sink(session, table, onDuplicate).orElseThrow();
            direct = loader(sink, this::sift);
        }
        return direct;
    }

    private Loader loader(RowSink sink, Loader.Detour detour) throws SQLException {
        return added(new Loader(session, table, sink, fitter, context, detour));
    }

    private <T extends Way> T added(T way) {
        ways.add(way);
        return way;
    }

    private @Nullable Staging staging() throws SQLException {
        if (!askedForStaging) {
            askedForStaging = true;
            staging = session.dialect()
                    .staging(session, table, keys, context.conversion())
                    .orElse(null);
        }
        return staging;
    }

    /** Turns from the direct way to sifting, once the server has refused a row that a query can find. */
    private Optional<Way> sift(SQLException failure) throws SQLException {
        Staging sieve = context.errorsAreRead() ? staging() : null;
        if (sieve == null || !sieve.finds(failure)) {
            return Optional.empty();
        }
        if (sifting == null) {
            sifting = added(new SiftingLoader(session, table, sieve, fitter, context));
        }
        sifting.expectRefusals();
        current = sifting;
        return Optional.of(sifting);
    }

    private void lock(boolean upserts) throws SQLException {
        boolean mayRace = upserts && !Set.copyOf(keys).equals(Set.copyOf(table.key()));
        if (!locked) {
            session.dialect().locks(session).beforeChanges(table.name(), mayRace);
            locked = mayRace;
        }
    }
}
