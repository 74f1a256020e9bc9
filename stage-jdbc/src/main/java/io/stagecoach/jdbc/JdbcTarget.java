package io.stagecoach.jdbc;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Field;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Load;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Range;
import io.stagecoach.api.Secret;
import io.stagecoach.api.SharingTarget;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.api.Tuning;
import io.stagecoach.jdbc.dialect.BulkPath;
import io.stagecoach.jdbc.dialect.OnDuplicate;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes rows and changes to a table of PostgreSQL, Greenplum, MySQL, MariaDB or any database whose driver is installed. */
@Stage(name = "jdbc-target")
public class JdbcTarget implements SharingTarget {
    /**
     * @param url the JDBC URL, such as {@code jdbc:postgresql://host/database} or {@code jdbc:mysql://host/database}
     * @param user the role to connect as
     * @param password its password
     * @param table the table to write, as {@code name} or {@code schema.name}; ${table} stands for the source's table
     * @param operation what to do with every row; by default each row's own operation
     * @param keys the fields by which a change finds its row; by default the table's primary key, else the input's
     * @param mode whether rows go in bulk, or one statement each
     * @param create whether to make the table if it is missing, from the input's types, nullability and key
     * @param distributedBy the fields by which Greenplum spreads a table that is created; by default its key, else none
     * @param requireEmpty whether to refuse a table that already holds rows
     * @param replace whether the rows take the place of those in the table, or in a slice of it
     * @param newFields what to do about a field that the table has no column for
     * @param before SQL to run before the first row, in the load's transaction
     * @param after SQL to run after the last row, in the load's transaction
     * @param lockTimeout how long to wait for a lock, before the run rolls back and tries again
     * @param writers how many connections load the table at once; more than one commit as they go
     * @param load how rows in bulk reach Greenplum: by COPY through its coordinator, or fetched by its segments
     * @param listen for gpfdist, this machine's address to serve on: {@code host}, {@code host:port} or {@code host:first-last}
     * @param advertise the {@code host} or {@code host:port} by which the segments reach {@code listen}, if that differs
     * @param columns the column for each field, by position and whatever its name; {@code *} stands for all, in order
     * @param onDuplicate what an insert does when a unique key already holds its value; for MySQL and MariaDB
     * @param coerce makes values fit their columns by looser rules than the usual, exact ones
     * @param session statements that each connection runs first
     * @param afterCommit SQL to run once the rows are committed, each statement in a transaction of its own
     * @param driver the jar or folder in {@code drivers/} to connect with, even if a driver is built in
     */
    public record Config(
            String url,
            @Tuning Optional<String> user,
            Optional<Secret> password,
            String table,
            Optional<Operation> operation,
            Optional<Keys> keys,
            @Tuning @Default("batch") Mode mode,
            @Tuning boolean create,
            @Tuning List<String> distributedBy,
            boolean requireEmpty,
            Optional<Replace> replace,
            @Default("fail") NewFields newFields,
            Optional<Template> before,
            Optional<Template> after,
            @Tuning @Default("60s") Duration lockTimeout,
            @Tuning @Default("1") @Range(min = 1, max = 64) int writers,
            @Tuning @Default("copy") Transport load,
            @Tuning Optional<String> listen,
            @Tuning Optional<String> advertise,
            List<String> columns,
            @Default("reject") OnDuplicate onDuplicate,
            Optional<Coerce> coerce,
            List<Template> session,
            Optional<Template> afterCommit,
            Optional<String> driver) {
        public Config {
            if (!columns.isEmpty() && (create || newFields != NewFields.FAIL)) {
                throw new IllegalArgumentException("`columns` goes with neither `create` nor `newFields`");
            }
            if (onDuplicate != OnDuplicate.REJECT
                    && (mode == Mode.RECORD || operation.orElse(Operation.INSERT) != Operation.INSERT)) {
                throw new IllegalArgumentException(
                        "`onDuplicate` is for inserts in batches, so leave `operation` and `mode` out");
            }
            if (replace.isPresent() && operation.orElse(Operation.INSERT) != Operation.INSERT) {
                throw new IllegalArgumentException("`replace` takes only inserts, so leave `operation` out");
            }
            if (load == Transport.GPFDIST && listen.isEmpty()) {
                throw new IllegalArgumentException(
                        "`load: gpfdist` needs `listen`, an address of this machine that the segments can reach");
            }
        }
    }

    /** How rows are sent. Both leave the same table and the same error rows. */
    public enum Mode {
        BATCH,
        RECORD
    }

    /** How rows in bulk reach Greenplum. Both leave the same table and the same error rows. */
    public enum Transport {
        COPY,
        GPFDIST
    }

    /**
     * @param where a condition in SQL that names the slice; by default the whole table
     * @param allowEmpty whether an input with no rows may leave the table or the slice empty
     */
    public record Replace(Optional<Template> where, boolean allowEmpty) {}

    /**
     * @param timeZone the zone of the table's zoneless times; by default the pipeline's
     * @param text how times and bytes are spelled where they meet text
     * @param round whether a fraction is rounded for a column of whole numbers
     * @param emptyAsNull whether empty text is NULL in a column of numbers, rather than an error row
     */
    public record Coerce(
            Optional<String> timeZone,
            Spelling text,
            boolean round,
            @Default("true") boolean emptyAsNull) {}

    /** What to do about a field that has no column. */
    public enum NewFields {
        FAIL,
        IGNORE,
        ADD
    }

    private static final String RETRYING = "retrying";

    private final Config config;
    private final Context context;
    private final Connector connector;
    private final TableHistory history;
    private final SpareSession spare;
    private final NewTables newTables = new NewTables();
    private @Nullable Survey survey;
    private @Nullable Transaction transaction;
    private @Nullable Member member;
    private boolean begun;

    public JdbcTarget(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.connector = connector(config, context);
        this.spare = new SpareSession(context);
        this.history = new TableHistory(connector, config, context);
    }

    static Connector connector(Config config, Context context) {
        return new Connector(config.url(), config.user(), config.password(), config.driver(), context::drivers)
                .settingUp(config.session());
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
            if (config.load() == Transport.GPFDIST) {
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
        AfterCommit.run(connector(config, context), config);
    }

    @Override
    public final void discard() throws SQLException {
        newTables.discard(config, context);
    }

    @Override
    public final void open(Load load) {
        Survey known = spare.passTo(connector).orElseGet(() -> new Survey(connector.session()));
        if (config.load() == Transport.GPFDIST) {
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
