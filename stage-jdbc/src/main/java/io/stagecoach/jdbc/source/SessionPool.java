package io.stagecoach.jdbc.source;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Context;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Split;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.Reading.Snapshots;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The sessions of one source in one attempt, which its lanes take in turn. Where several splits are read, the sessions
 * stay in one snapshot until the last split ends, and hold locks only while they read.
 */
final class SessionPool implements AutoCloseable {
    private static final String SHARED_NAME = "sessions";
    private static final String SPLITS = "splits";
    private static final String DIVIDED = "divided";
    private static final String SNAPSHOT = "snapshot";
    private static final long MOMENT_MILLIS = 200;
    /** Instances can share only text, so a lane finds its run's pool here, by a name. */
    private static final Map<String, SessionPool> OPEN = new ConcurrentHashMap<>();

    private static final AtomicLong NAMES = new AtomicLong();

    private final String name = Long.toString(NAMES.incrementAndGet());
    private final SourceConfig config;
    private final Context context;
    private final @Nullable Pace pace;
    private final Deque<Connector> idle = new ArrayDeque<>();
    private final Set<Connector> joined = ConcurrentHashMap.newKeySet();
    private @Nullable Semaphore permits;
    private @Nullable Route route;
    private boolean divided;
    private int connected = 1;
    private int unread;
    private boolean closed;
    private volatile Snapshots snapshots = Snapshots.NONE;
    private String snapshot = "";

    /** @param first a connector whose session, if it has one, is in no transaction */
    SessionPool(SourceConfig config, Context context, Connector first) {
        this.config = config;
        this.context = context;
        this.pace = config.rowsPerSecond().isPresent()
                ? new Pace(config.rowsPerSecond().get())
                : null;
        idle.add(first);
    }

    /** Lets the lanes find this pool. */
    void share() {
        OPEN.put(name, this);
        context.share(SHARED_NAME, name);
    }

    /** The pool of a lane's run instance, unless that is in another process. */
    static Optional<SessionPool> sharedWith(Context lane) {
        return Optional.ofNullable(OPEN.get(lane.shared(SHARED_NAME).orElse("")));
    }

    /** Counts newly planned splits that are each read once. */
    synchronized void expect(List<Split> splits) {
        unread += splits.size();
        divided = divided || splits.stream().anyMatch(split -> Slice.of(split).isByStorage());
    }

    /**
     * Takes the snapshot for lanes in other processes, and holds it until this is closed. A pace, or a snapshot that only
     * one session can have, needs them all in one process, whose pool then does as this one would.
     *
     * @return how many may read at once
     */
    synchronized int spread() {
        context.share(SPLITS, Integer.toString(unread));
        context.share(DIVIDED, Boolean.toString(divided));
        context.share(SNAPSHOT, "");
        if (pace != null) {
            return 1;
        }
        int sessions = permits().availablePermits();
        if (snapshots == Snapshots.SHARED) {
            context.share(SNAPSHOT, snapshot);
        } else if (inSnapshot()) {
            try {
                idle.element().session().rollback();
            } catch (SQLException e) {
                throw idle.element().session().failure("can't end a snapshot", null, e);
            }
        }
        return sessions;
    }

    /** Makes this the pool of the lanes in its process, after the run instance's has been {@linkplain #spread spread}. */
    synchronized void standIn() {
        unread = Integer.parseInt(context.shared(SPLITS).orElseThrow());
        divided = Boolean.parseBoolean(context.shared(DIVIDED).orElseThrow());
        snapshot = context.shared(SNAPSHOT).orElseThrow();
        snapshots = snapshot.isEmpty() ? Snapshots.NONE : Snapshots.SHARED;
        share();
    }

    /** Known once a session has been taken. */
    synchronized Route route() {
        return requireNonNull(route);
    }

    boolean inSnapshot() {
        return snapshots != Snapshots.NONE;
    }

    RowReader paced(RowReader reader) {
        return pace == null ? reader : pace.limit(reader);
    }

    /**
     * Waits for a session.
     *
     * @param taken told of the connector before it is used, so that it can be cancelled
     */
    Connector take(Consumer<Connector> taken) {
        Semaphore turns = permits();
        while (true) {
            try {
                turns.acquire();
            } catch (InterruptedException e) {
                throw Pace.stopped(e);
            }
            Connector connector = idleOrNew();
            taken.accept(connector);
            try {
                connector.session();
                return connector;
            } catch (RetryableException refused) {
                // The server may admit fewer sessions than the cap. Keeping the permit makes do with the others.
                if (!dropUnlessLast()) {
                    throw inSnapshot() ? refused.forWholeRun() : refused;
                }
            }
        }
    }

    /** A connector, unless lanes keep them all for more than a moment. */
    Optional<Connector> takeIfFree() {
        try {
            return permits().tryAcquire(MOMENT_MILLIS, TimeUnit.MILLISECONDS)
                    ? Optional.of(idleOrNew())
                    : Optional.empty();
        } catch (InterruptedException e) {
            throw Pace.stopped(e);
        }
    }

    private synchronized Connector idleOrNew() {
        if (!idle.isEmpty()) {
            return idle.pop();
        }
        connected++;
        return config.connector(context);
    }

    private synchronized boolean dropUnlessLast() {
        boolean others = connected > 1;
        connected -= others ? 1 : 0;
        return others;
    }

    /** The first lane to come takes the snapshot. By then every split has been planned. */
    private synchronized Semaphore permits() {
        if (permits == null) {
            Route chosen = Route.choose(idle.element(), config, context, unread, divided);
            route = chosen;
            if (unread > 1 && !context.isPreview() && !inSnapshot()) {
                takeSnapshot(idle.element());
            }
            boolean alone = inSnapshot() && snapshots != Snapshots.SHARED && !config.asksForSplits();
            permits = new Semaphore(alone ? 1 : chosen.sessions(), true);
        }
        return permits;
    }

    private void takeSnapshot(Connector first) {
        Session session = first.session();
        try {
            Reading reading = session.dialect().reading(session);
            Snapshots offered = reading.snapshots();
            if (offered != Snapshots.NONE && !(offered == Snapshots.BLOCKING && context.commitsAsItGoes())) {
                snapshot = reading.beginSnapshot("");
                snapshots = offered;
                joined.add(first);
            }
        } catch (SQLException e) {
            RuntimeException failure = session.failure("can't take a snapshot", null, e);
            throw failure instanceof RetryableException outage ? outage.forWholeRun() : failure;
        }
    }

    /** Readies a session for one query. */
    void begin(Connector connector, Reading reading) throws SQLException {
        if (!inSnapshot()) {
            reading.begin();
        } else if (joined.add(connector)) {
            try {
                reading.beginSnapshot(snapshot);
            } catch (SQLException e) {
                String reason = connector.session().dialect().reason(e);
                throw new RetryableException("can't join the read's snapshot: " + reason, e).forWholeRun();
            }
        }
    }

    /** Takes back a session whose rows have all been read, and frees its locks: a target's {@code after} may need them. */
    void giveBack(Connector connector, @Nullable TableName table) throws SQLException {
        Session session = connector.session();
        if (joined.contains(connector)) {
            boolean holdsNoSql = config.where().isEmpty() && config.select().isEmpty();
            session.dialect().reading(session).releaseLocks(holdsNoSql ? table : null);
        } else {
            session.rollback();
        }
        synchronized (this) {
            idle.push(connector);
            requireNonNull(permits).release();
            if (--unread == 0 || closed) {
                disconnectIdle();
            }
        }
    }

    /** Takes back a session that failed, or was left in the middle of a query. */
    void discard(Connector connector) throws SQLException {
        try {
            connector.disconnect();
        } finally {
            synchronized (this) {
                connected--;
                requireNonNull(permits).release();
            }
        }
    }

    private void disconnectIdle() throws SQLException {
        while (!idle.isEmpty()) {
            connected--;
            idle.pop().disconnect();
        }
    }

    @Override
    public synchronized void close() throws SQLException {
        OPEN.remove(name);
        closed = true;
        disconnectIdle();
    }
}
