package io.stagecoach.jdbc.staging;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Conversion;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.RowSink;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.Staging;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.Unmatched;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Staging by COPY into a temporary table. */
public final class PostgresStaging implements Staging {
    /** A table has at most 1,600 columns, and a select list 1,664. */
    private static final int MOST_COLUMNS = 1590;

    /** Fewer rows are found through the key's index whatever the planner thinks of them. */
    private static final int ROWS_WORTH_ANALYZING = 1000;

    private static final int REFUSALS_AT_ONCE = 50_000;
    private static final String DUPLICATE = "23505";

    private final Session session;
    private final StagedTable target;
    private final Workspace workspace;
    private final RowSink copy;
    private final Conversion conversion;
    private @Nullable GatheringSink sink;
    private boolean refusedAny;

    @FunctionalInterface
    private interface Work<T> {
        T on(GatheringSink.Gathered gathered) throws SQLException;
    }

    private PostgresStaging(Session session, StagedTable target, Conversion conversion) throws SQLException {
        this.session = session;
        this.target = target;
        this.conversion = conversion;
        this.workspace = new Workspace(session, target);
        this.copy = session.sink(workspace.gatheredTable(), conversion);
    }

    /** Staging for the table, unless its rows must be applied in their order or the role can't have it. */
    public static Optional<Staging> of(
            Session session, Table table, List<String> keys, Cluster cluster, Conversion conversion)
            throws SQLException {
        Constraints constraints = new ConstraintReader(session, table).read(cluster);
        if (!constraints.stageable() || table.columns().size() > MOST_COLUMNS) {
            return Optional.empty();
        }
        List<String> key = keys.isEmpty()
                ? constraints.uniques().stream()
                        .filter(Constraints.Unique::plain)
                        .findFirst()
                        .map(Constraints.Unique::columns)
                        .orElse(keys)
                : keys;
        return Optional.of(new PostgresStaging(
                session, new StagedTable(table, key, constraints, cluster, session.syntax()), conversion));
    }

    /** An insert whose key is a default may be the row that a change means, and so keeps its place among changes. */
    @Override
    public boolean takes(Rows rows) {
        return target.collidesOnlyByKey(rows.columns()) && !hasUnknownKeys(rows);
    }

    private boolean hasUnknownKeys(Rows rows) {
        for (TableColumn column : target.columns()) {
            if (target.key().contains(column.name()) && target.attribute(column).fallback() != null) {
                int place = rows.columns().indexOf(column);
                if (place < 0
                        || (rows.encoded() == null && rows.values().get(place).hasAbsent())) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public boolean isOnlyWay() {
        return !target.movingColumns().isEmpty();
    }

    @Override
    public boolean finds(SQLException failure) {
        ServerErrorMessage error = failure instanceof PSQLException known ? known.getServerErrorMessage() : null;
        return error != null
                && SqlStates.isIn(failure, SqlStates.CONSTRAINT)
                && breaksConstraint(error)
                && (target.constraints().readable() || !SqlStates.isIn(failure, DUPLICATE));
    }

    /**
     * A row that fits no partition has the state of a CHECK, but names no constraint. Nor does any error of a
     * Greenplum 6 segment, except in its words.
     */
    private boolean breaksConstraint(ServerErrorMessage error) {
        return error.getTable() == null
                ? target.cluster().isSpread()
                        && String.valueOf(error.getMessage()).contains(" violates ")
                : error.getConstraint() != null || error.getColumn() != null;
    }

    @Override
    public RowSink statements() throws SQLException {
        return session.dialect().statements(session, target.table(), target.key(), conversion);
    }

    @Override
    public RowSink gatherer() throws SQLException {
        return open(target.columns());
    }

    @Override
    public RowSink sieve() throws SQLException {
        return open(target.constrainedColumns());
    }

    private RowSink open(List<TableColumn> columns) throws SQLException {
        workspace.empty();
        sink = new GatheringSink(copy, target, columns);
        return sink;
    }

    @Override
    public Unmatched apply(boolean toTheEnd) throws SQLException {
        return onGathered(false, gathered -> {
            Application application = new Application(session, target, workspace, gathered, toTheEnd);
            Unmatched unmatched = application.run();
            refusedAny = application.refusedAny();
            return unmatched;
        });
    }

    @Override
    public List<Refusal> sift() throws SQLException {
        return onGathered(true, gathered -> new Screen(session, target, workspace, gathered, gathered.all()).list());
    }

    /** After a failure the settings go back by a rollback. */
    private <T> T onGathered(boolean probes, Work<T> work) throws SQLException {
        GatheringSink.Gathered gathered = requireNonNull(sink).gathered();
        sink = null;
        if (gathered.all().end() - gathered.all().first() < ROWS_WORTH_ANALYZING
                && target.uniqueKey().isPresent()
                && !target.cluster().isSpread()) {
            return work.on(gathered);
        }
        String restore = PlannerSettings.adopt(session, target, probes);
        workspace.analyze();
        T result = work.on(gathered);
        session.execute(restore);
        return result;
    }

    @Override
    public List<Refusal> refusalsAfter(long number) throws SQLException {
        if (!refusedAny) {
            return List.of();
        }
        return session.query(
                Sql.of(
                        "SELECT reason, field, number FROM " + workspace.refused
                                + " WHERE number > ? ORDER BY number LIMIT " + REFUSALS_AT_ONCE,
                        number),
                row -> new Refusal(row.getString(1), row.getString(2), row.getLong(3)));
    }

    @Override
    public void committed() {
        workspace.committed();
    }
}
