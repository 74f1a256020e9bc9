package io.stagecoach.jdbc.source;

import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.Reading.Activity;
import io.stagecoach.jdbc.dialect.Reading.Transaction;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.source.Slice.Range;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the rows beyond those that have been read, and the transactions that could still commit rows among them. */
final class Frontier {
    /** Stands for the transactions that the database can't name, but whose rows it shows. */
    static final String UNNAMED = "uncommitted rows";

    private static final Duration GLANCE = Duration.ofMillis(25);
    private static final int SHORT_WAIT_GLANCES = 8;
    private static final int LONG_WAIT_GLANCES = 40;

    private final Lease lease;
    private final Cursor cursor;
    private final Duration window;
    private final System.Logger log;
    private final String subject;
    private final Set<String> reported = new HashSet<>();

    Frontier(Lease lease, Cursor cursor, Duration window, System.Logger log, String subject) {
        this.lease = lease;
        this.cursor = cursor;
        this.window = window;
        this.log = log;
        this.subject = subject;
    }

    /** Adds the stretches up to the cursor's highest value, if it has risen. */
    void advance(Progress progress) throws SQLException {
        List<String> after = progress.reached;
        List<String> highest = highest(after, List.of());
        if (highest.isEmpty()) {
            return;
        }
        List<String> horizon = cursor.horizon(Instant.now());
        boolean datedAhead = !horizon.isEmpty() && !cursor.passed(highest).isBefore(cursor.passed(horizon));
        List<String> present = datedAhead ? highest(after, horizon) : highest;
        // Whatever transaction has a lower value to commit was open when the highest was read.
        Activity activity = lease.reading().activity();
        long now = activity.now().toEpochMilli();
        List<String> open = ids(activity, it -> it.writes() || (cursor.isClock() && !it.ours()));
        progress.stretches.stream()
                .filter(stretch -> progress.isEndless(stretch) && !stretch.range.nulls())
                .forEach(stretch -> stretch.seenAt(now, open));
        List<Stretch> found = new ArrayList<>();
        List<String> latest = !present.isEmpty() && cursor.mayLieAhead(present, Instant.now()) ? present : List.of();
        if (!latest.isEmpty()) {

            present = fromTheTop(after, cursor.order.between(lease.session(), after, latest), Stretch.LATEST_ROWS);
        }
        if (!present.isEmpty()) {
            List<String> distant = cursor.distant(after, present);
            if (!distant.isEmpty()) {
                found.add(distant(new Range(after, distant, false), activity, open));
                after = distant;
            }
            // The rows that tie for the highest value are watched until there is a higher, so they are kept apart.
            List<String> second = cursor.isCoarse() ? highest(after, present) : List.of();
            for (List<String> end : second.isEmpty() ? List.of(present) : List.of(second, present)) {
                // Today's rows keep coming while a date that is ahead holds the highest place.
                boolean dates = cursor.isCoarse() && !horizon.isEmpty();
                found.add(watched(after, end, dates ? Math.max(now, due(datedAhead ? horizon : end)) : now, open));
                after = end;
            }
        }
        if (!latest.isEmpty() && !latest.equals(after)) {
            Stretch last = watched(after, latest, now, open);
            last.latest = true;
            found.add(last);
            after = latest;
        }
        if (datedAhead) {
            found.add(watched(after, highest, due(highest), open));
            warnOfDate(highest);
        }
        // Without a key, rows can't be sent twice, and too many late ones could not be told from the others.
        if (!cursor.hasKey) {
            found.get(0).awaited.addAll(ids(activity, Transaction::writes));
        }
        progress.stretches.addAll(found);
    }

    private Stretch watched(List<String> after, List<String> upTo, long windowStart, List<String> open) {
        Stretch stretch = new Stretch(new Range(after, upTo, false), new Delivered(cursor));
        stretch.seenAt(windowStart, open);
        return stretch;
    }

    private long due(List<String> point) {
        return cursor.passed(point).toEpochMilli();
    }

    private void warnOfDate(List<String> point) {
        if (reported.add("dated ahead")) {
            log.log(
                    Level.WARNING,
                    subject + " has a row with " + cursor.order.names().get(0) + " " + point.get(0)
                            + ". Until then, each poll checks all the rows that come after this one, which takes ever"
                            + " longer. To end that, mend the row and move the offset back with `state set`.");
        }
    }

    private Stretch distant(Range range, Activity activity, List<String> open) throws SQLException {
        Instant windowStart = activity.now().minus(window);
        Set<String> old =
                new HashSet<>(ids(activity, it -> it.writes() || it.started().isBefore(windowStart)));
        old.retainAll(open);
        outwait(old, SHORT_WAIT_GLANCES);
        // In this order, rows that are updated between the two counts do not pass for uncommitted ones.
        Reading reading = lease.reading();
        if (reading.showsUncommitted() && reading.count(counting(range)) < countUncommittedToo(range)) {
            old.add(UNNAMED);
        }
        Stretch stretch = new Stretch(range, new Delivered(cursor));
        stretch.distant = true;
        stretch.seenAt(activity.now().toEpochMilli(), old);
        return stretch;
    }

    /** How many rows the range would hold if every open transaction committed; 0 if the database does not tell. */
    long countUncommittedToo(Range range) throws SQLException {
        return lease.reading().showsUncommitted() ? lease.reading().countUncommittedToo(counting(range)) : 0;
    }

    private Sql counting(Range range) throws SQLException {
        return cursor.after(range.after(), lease).select("COUNT(*)", range.conditions(lease.session(), cursor.order));
    }

    /** Whether the stretch can have its first reading. If not, the log says who is in its way. */
    boolean mayRead(Stretch stretch) throws SQLException {
        for (Transaction writer :
                outwait(stretch.awaited, reported.containsAll(stretch.awaited) ? 1 : LONG_WAIT_GLANCES)) {
            if (reported.add(writer.id())) {
                log.log(
                        Level.WARNING,
                        "the new rows of " + subject + " wait for " + writer.owner()
                                + ", which has uncommitted changes to it. With a key, or `keys`, they would not have to.");
            }
        }
        return stretch.awaited.isEmpty();
    }

    /** Says once who keeps a stretch from being forgotten. */
    void reportBlockers(Stretch stretch, Activity activity) {
        for (Transaction open : activity.open()) {
            if (stretch.blockers.contains(open.id()) && reported.add(open.id())) {
                log.log(
                        Level.INFO,
                        open.owner() + " has long had a transaction open. When that ends, the rows of " + subject
                                + " since its start are checked for late ones.");
            }
        }
    }

    /** Waits a little for transactions to end. Those that have are taken from the set, and the others returned. */
    private List<Transaction> outwait(Set<String> ids, int glances) throws SQLException {
        List<Transaction> left = List.of();
        for (int glance = 0; glance < glances && !ids.isEmpty(); glance++) {
            Pace.sleep(glance == 0 ? Duration.ZERO : GLANCE);
            left = activityNow().open().stream()
                    .filter(open -> ids.contains(open.id()))
                    .toList();
            ids.retainAll(left.stream().map(Transaction::id).toList());
        }
        return left;
    }

    Activity activityNow() throws SQLException {
        lease.session().rollback();
        return lease.reading().activity();
    }

    static List<String> ids(Activity activity, Predicate<Transaction> test) {
        return activity.open().stream().filter(test).map(Transaction::id).toList();
    }

    /** The highest point after one and before another, where an empty point sets no bound; empty if there is none. */
    private List<String> highest(List<String> after, List<String> before) throws SQLException {
        List<Sql> conditions = cursor.order.between(lease.session(), after, List.of());
        if (!before.isEmpty()) {
            conditions.add(cursor.order.compare(lease.session(), before, "<", false));
        }
        return fromTheTop(after, conditions, 0);
    }

    /** The point of the row that has so many above it, among those that meet the conditions; empty if there are fewer. */
    private List<String> fromTheTop(List<String> after, List<Sql> conditions, int skipped) throws SQLException {
        Session session = lease.session();
        Ordering order = cursor.order;
        Schema fields = Schema.of(order.fields());
        Selection selection = cursor.after(after, lease);
        // Without an index, MAX is far quicker than a sort. PostgreSQL has none for some types.
        Sql query = skipped == 0 && cursor.isClock()
                ? selection.select(
                        "MAX(%1$s) AS %1$s"
                                .formatted(
                                        session.syntax().quote(fields.field(0).name())),
                        conditions)
                : lease.reading().oneRow(order.sorted(session, selection.rows(fields, conditions), true), skipped);
        return order.firstPoint(lease.read(query, fields));
    }
}
