package io.stagecoach.jdbc.writing;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.SharingTarget;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.BulkPath;
import io.stagecoach.jdbc.dialect.OnDuplicate;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.load.Coercion;
import io.stagecoach.jdbc.naming.Survey;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes rows and changes to a table of PostgreSQL, Greenplum, MySQL, MariaDB or any database whose driver is installed. */
@Stage(name = "jdbc-target")
public class JdbcTarget implements SharingTarget {

    private static final String RETRYING = "retrying";

    private final TargetConfig config;
    private final Context context;
    private final Connector connector;
    private final TableHistory history;
    private final SpareSession spare;
    private final NewTables newTables = new NewTables();
    private @Nullable Survey survey;
    private @Nullable Transaction transaction;
    private @Nullable Member member;
    private boolean begun;

    public JdbcTarget(TargetConfig config, Context context) {
        this.config = config;
        this.context = context;
        this.connector = config.connector(context);
        this.spare = new SpareSession(context);
        this.history = new TableHistory(connector, config, context);
    }

    @Override
    public final void warmUp() {
        connector.logInAhead();
    }

    @Override
    public final void check(Load load) {
        Session session = connector.firstSession();
        if (survey == null || survey.session() != session) {
            survey = new Survey(session);
        }
        try {
            Table table = new TableShaper(survey, () -> false, new Intake(config, load), context).check(newTables);
            if (config.requireEmpty()) {
                newTables.requireEmpty(session, table.name(), load);
            }
            Transaction.checkStatements(session, config);
            AfterCommit.statements(session, config);
            config.coerce().ifPresent(rules -> Coercion.check(rules, context.conversion()));
            if (config.onDuplicate() != OnDuplicate.REJECT
                    && session.dialect()
                            .sink(session, table, config.onDuplicate())
                            .isEmpty()) {
                throw new StageException(
                                "bad-option", "`onDuplicate` is for MySQL and MariaDB. Here, use `operation: upsert`.")
                        .atOption("onDuplicate");
            }
            if (config.replace().isPresent()) {
                Replacement.check(session, table, config.replace().get(), load);
            }
            if (config.writers() > 1) {
                new SeveralWriters(new Intake(config, load), table).check(session);
            }
            if (config.load() == TargetConfig.Transport.GPFDIST) {
                gpfdist(session).check();
            }
            history.add(session, load, table);
        } catch (SQLException e) {
            throw session.failure("can't look the table up", "table", e);
        }
    }

    private BulkPath gpfdist(Session session) {
        return session.dialect()
                .gpfdist(session, config.listen().orElseThrow(), config.advertise(), context)
                .orElseThrow(() -> new StageException(
                                "not-greenplum",
                                "`load: gpfdist` works only on Greenplum, with the built-in driver. Leave `load` out.")
                        .atOption("load"));
    }

    @Override
    public final Optional<String> destination(Load load) {
        return history.destination(load);
    }

    @Override
    public final int writers() {
        return config.writers();
    }

    @Override
    public final List<Field> divideBy(Load load) {
        return new SeveralWriters(new Intake(config, load), history.checked(load)).divideBy();
    }

    @Override
    public final String address(Load load) {
        return history.address();
    }

    @Override
    public final Optional<String> groupName(Load load) {
        return history.groupName(load);
    }

    @Override
    public final boolean prepares(Load load) {
        return config.before().isPresent() || config.replace().isPresent();
    }

    @Override
    public final boolean locksAddress(Load load) {
        return history.locksAddress();
    }

    @Override
    public final Guarantee guarantee(Load load) {
        return history.guarantee(load);
    }

    @Override
    public final Optional<Checkpoint> recover(Load load) throws SQLException {
        return history.recover(load);
    }

    @Override
    public final Optional<Checkpoint> peekCheckpoint(Load load) throws SQLException {
        return history.peek(load);
    }

    @Override
    public final void storeCheckpoint(Load load, Checkpoint checkpoint) {
        history.store(load, checkpoint);
    }

    @Override
    public final Optional<String> identity(Load load) throws SQLException {
        return member == null ? history.identity(load) : member.identity();
    }

    @Override
    public final boolean wouldRepeatRows(Load load, boolean upserts) throws SQLException {
        return history.wouldRepeatRows(load, upserts);
    }

    @Override
    public final boolean isEmpty(Load load) throws SQLException {
        return history.isEmpty(load);
    }

    @Override
    public final void begin() throws SQLException {
        if (begun) {
            context.share(RETRYING, "true");
        }
        spare.leave(connector, begun ? null : survey);
        begun = true;
    }

    @Override
    public final void publish() throws SQLException {
        AfterCommit.run(config.connector(context), config);
    }

    @Override
    public final void discard() throws SQLException {
        newTables.discard(config, context);
    }

    @Override
    public final void open(Load load) {
        Survey known = spare.passTo(connector).orElseGet(() -> new Survey(connector.session()));
        if (config.load() == TargetConfig.Transport.GPFDIST) {
            loadThroughGpfdist(connector.session());
        }
        TableShaper.ready(connector.session(), config);
        enter(new Transaction(known, config), load);
    }

    private void loadThroughGpfdist(Session session) {
        BulkPath path = gpfdist(session);
        session.loadThrough(path);
        try {
            path.open(context.shared(RETRYING).isPresent());
        } catch (SQLException e) {
            throw session.failure("can't prepare for gpfdist", "load", e);
        }
    }

    @Override
    public final void join(SharingTarget leader, Load load) throws SQLException {
        // It writes in the leader's session.
        spare.passTo(connector);
        connector.disconnect();

        JdbcTarget first = (JdbcTarget) leader;
        if (!first.config.url().equals(config.url())
                || !first.config.user().equals(config.user())
                || first.config.load() != config.load()) {
            throw new StageException(
                            "login-differs",
                            "it shares a table and so a connection with \"" + first.context.stageId()
                                    + "\". Give both the same `url`, `user` and `load`.")
                    .atOption("url");
        }
        enter(requireNonNull(first.transaction), load);
    }

    private void enter(Transaction shared, Load load) {
        transaction = shared;
        member = shared.join(new Intake(config, load), context);
    }

    @Override
    public final void write(Batch batch) {
        requireNonNull(transaction).write(requireNonNull(member), batch);
    }

    @Override
    public final void flush() {
        requireNonNull(transaction).flush(requireNonNull(member));
    }

    @Override
    public final void commit(Checkpoint checkpoint) throws SQLException {
        requireNonNull(transaction).commit(checkpoint);
    }

    @Override
    public final void abort() throws SQLException {
        try {
            connector.cancel();
        } finally {
            connector.disconnect();
        }
    }

    @Override
    public final void cancel() throws SQLException {
        connector.cancel();
    }

    @Override
    public final void close() throws SQLException {
        try {
            spare.close();
        } finally {
            connector.disconnect();
        }
    }
}
