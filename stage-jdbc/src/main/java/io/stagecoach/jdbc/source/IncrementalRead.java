package io.stagecoach.jdbc.source;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Reading.Activity;
import io.stagecoach.jdbc.dialect.Sql;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows that a cursor has not seen, poll after poll.
 *
 * <p>A poll delivers what is committed, up to the cursor's highest value. A transaction that is open then may commit
 * lower values later, so each {@link Stretch} remembers what it has delivered, and is read again until the window has
 * passed and those transactions have ended.
 */
final class IncrementalRead implements SplitRead {
    /** Rereading takes at most about one part in this many of a followed run's time. */
    private static final int REREAD_SHARE = 10;

    private final Lease lease;
    private final Schema schema;
    private final Cursor cursor;
    private final Ordering key;
    private final Duration window;
    private final System.Logger log;
    private final String subject;
    private final Frontier frontier;
    private final Deque<Stretch> due = new ArrayDeque<>();
    /** The stretches that this poll has read from start to end, and need not read again. */
    private final Set<Stretch> fresh = new HashSet<>();

    private @Nullable Progress progress;
    private @Nullable Pass pass;
    private Activity activity = new Activity(Instant.EPOCH, List.of());
    private Phase phase = Phase.LEFT_OVER;
    private long nextReread = System.nanoTime();

    private enum Phase {
        /** Reads what an earlier poll found and did not finish. */
        LEFT_OVER,
        REREADING,
        NEW_ROWS
    }

    /** A query whose rows are being delivered. */
    private interface Pass {
        /** Adds some rows, or ends the pass and tells so. */
        Step next(int batchSize, BatchMaker out) throws SQLException;
    }

    private enum Step {
        /** The progress does not cover the rows that were added. */
        MIDWAY,
        RESUMABLE,
        ENDED
    }

    IncrementalRead(Lease lease, Slice slice, Schema schema, SourceConfig config, Context context) {
        this.lease = lease;
        this.schema = schema;
        this.cursor = new Cursor(config, schema, context.conversion());
        this.key =
                Ordering.of(schema, schema.key().equals(slice.key()) ? slice.key() : List.of(), context.conversion());
        this.window = config.window();
        this.log = context.logger();
        this.subject = slice.table() == null ? "the query" : slice.table().toString();
        this.frontier = new Frontier(lease, cursor, window, log, subject);
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) throws SQLException {
        if (progress == null) {
            progress = Progress.of(offset, cursor);
        }
        if (pass == null) {
            pass = nextPass(progress, batchSize);
        }
        if (pass == null) {
            phase = Phase.LEFT_OVER;
            fresh.clear();
            progress.tidy(window, Instant.now());
            lease.release();
            out.noMoreData();
            return progress.toOffset();
        }
        Step step = pass.next(batchSize, out);
        if (step == Step.ENDED) {
            pass = null;
        }
        return step == Step.MIDWAY ? offset : progress.toOffset();
    }

    /** Null at the end of the poll. */
    private @Nullable Pass nextPass(Progress now, int batchSize) throws SQLException {
        if (phase == Phase.LEFT_OVER) {
            Pass unread = firstReading(now);
            if (unread != null) {
                return unread;
            }
            phase = Phase.REREADING;
            chooseRereads(now);
        }
        if (phase == Phase.REREADING) {
            while (!due.isEmpty()) {
                long start = System.nanoTime();
                Pass late = reread(now, due.pop(), batchSize);
                long end = System.nanoTime();
                nextReread = Math.max(nextReread - end, 0) + end + REREAD_SHARE * (end - start);
                if (late != null) {
                    return late;
                }
            }
            phase = Phase.NEW_ROWS;
            if (now.firstUnread().isPresent()) {
                return null;
            }
            frontier.advance(now);
        }
        return firstReading(now);
    }

    private @Nullable Pass firstReading(Progress now) throws SQLException {
        Stretch stretch = now.firstUnread().orElse(null);
        if (stretch == null || !frontier.mayRead(stretch)) {
            return null;
        }
        Ordering order =
                now.resumePoint.isEmpty() ? orderOf(stretch) : Ordering.of(schema, now.resumeColumns, key.conversion());
        if (now.resumePoint.isEmpty()) {
            fresh.add(stretch);
        }
        Scan scan = scan(stretch, schema, order, now.resumePoint);
        return (batchSize, out) -> {
            Scan.Part part = scan.next(batchSize);
            if (part == null) {
                now.finish(stretch);
                return Step.ENDED;
            }
            if (!stretch.isBulk() || !stretch.blockers.isEmpty()) {
                stretch.delivered.add(part.batch());
            }
            deliver(part.batch(), out);
            if (part.end().isEmpty()) {
                return Step.MIDWAY;
            }
            now.resumeColumns = order.names();
            now.resumePoint = part.end();
            return Step.RESUMABLE;
        };
    }

    /** The key's order is the cheapest. Texts that differ may tie in the database, so they serve only as a key. */
    private Ordering orderOf(Stretch stretch) {
        boolean byCursor = key.fields().isEmpty()
                && !stretch.range.nulls()
                && cursor.order.fields().stream()
                        .noneMatch(field -> field.type().kind() == Type.Kind.TEXT);
        return byCursor ? cursor.order : key;
    }

    private void chooseRereads(Progress now) throws SQLException {
        if (now.stretches.isEmpty() || System.nanoTime() - nextReread < 0) {
            return;
        }
        activity = frontier.activityNow();
        Set<String> open = Set.copyOf(Frontier.ids(activity, transaction -> true));
        for (Stretch stretch : now.stretches) {
            if (stretch.state == Stretch.State.WAITING && open.containsAll(stretch.blockers)) {
                frontier.reportBlockers(stretch, activity);
            } else if (stretch.state != Stretch.State.UNREAD && !fresh.contains(stretch)) {
                due.add(stretch);
            }
        }
    }

    /** Compares a stretch with what it has delivered, and returns the pass over its late rows if it has any. */
    private @Nullable Pass reread(Progress now, Stretch stretch, int batchSize) throws SQLException {
        boolean expired = !now.isEndless(stretch)
                && !stretch.latest
                && (stretch.state == Stretch.State.WAITING
                        || activity.now().toEpochMilli() - stretch.lastSeen >= window.toMillis());
        long uncommittedToo = expired ? frontier.countUncommittedToo(stretch.range) : 0;
        Delivered present = new Delivered(cursor);
        Scan check = scan(stretch, Delivered.fields(cursor, schema), unordered(), List.of());
        for (Scan.Part part = check.next(batchSize); part != null; part = check.next(batchSize)) {
            present.add(part.batch());
        }
        Consumer<Delivered> settle = delivered -> {
            stretch.delivered = delivered;
            stretch.blockers.retainAll(Frontier.ids(activity, transaction -> true));
            if (uncommittedToo > present.count()) {
                stretch.blockers.add(Frontier.UNNAMED);
            }
            stretch.state = expired ? Stretch.State.WAITING : stretch.state;
        };
        if (stretch.delivered.covers(present)) {
            settle.accept(present);
            return null;
        }
        return lateRows(stretch, present, settle);
    }

    private Pass lateRows(Stretch stretch, Delivered present, Consumer<Delivered> settle) throws SQLException {
        Optional<Delivered.Newcomers> newcomers = stretch.delivered.newcomers(present);
        if (newcomers.isEmpty()) {
            String problem = "too many rows of " + subject
                    + " were added, changed or deleted among those already read to tell which are new";
            if (!cursor.hasKey || cursor.isKey) {
                throw new StageException(
                        "late-rows",
                        problem + ". To carry on without the late rows, if there are any, set the offset to "
                                + cursor.order
                                        .offsetOf(requireNonNull(progress).reached)
                                        .values() + " with `state set`."
                                + (cursor.hasKey
                                        ? ""
                                        : " If some columns identify a row, name them in `keys` instead."));
            }
            log.log(Level.INFO, problem + ", so " + present.count() + " are sent again as upserts");
        }
        boolean takesLater = newcomers.map(Delivered.Newcomers::takesLater).orElse(true);
        Delivered seen = new Delivered(cursor);
        Scan scan = scan(stretch, schema, unordered(), List.of());
        return (batchSize, out) -> {
            for (Scan.Part part = scan.next(batchSize); part != null; part = scan.next(batchSize)) {
                Batch batch = part.batch();
                if (takesLater) {
                    seen.add(batch);
                }
                Batch late = newcomers.isEmpty()
                        ? batch
                        : batch.select(newcomers.get().filter().pick(batch));
                if (late.size() > 0) {
                    deliver(late, out);
                    return Step.MIDWAY;
                }
            }
            settle.accept(takesLater ? seen : present);
            return Step.ENDED;
        };
    }

    private Ordering unordered() {
        return new Ordering(List.of(), key.conversion());
    }

    private Scan scan(Stretch stretch, Schema fields, Ordering order, List<String> after) throws SQLException {
        List<Sql> conditions = stretch.range.conditions(lease.session(), cursor.order);
        return lease.scan(cursor.after(stretch.range.after(), lease), fields, conditions, order, after);
    }

    private void deliver(Batch batch, BatchMaker out) {
        out.add(cursor.upserts() ? batch.withOperations(Collections.nCopies(batch.size(), Operation.UPSERT)) : batch);
    }
}
