package io.stagecoach.jdbc.source;

import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Split;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.source.Slice.Range;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Divides a table into splits, where that pays and no row can fall between two of them or into both. */
final class Planner {
    private static final long LEAST_ROWS_A_SPLIT = 100_000;
    /** More splits than lanes, so that one slow split leaves no lane idle for long. */
    private static final int SPLITS_A_LANE = 2;

    private final Connector connector;
    private final SourceConfig config;
    private final Context context;
    private final Relation relation;

    Planner(Connector connector, SourceConfig config, Context context, Relation relation) {
        this.connector = connector;
        this.config = config;
        this.context = context;
        this.relation = relation;
    }

    List<Split> plan() {
        if (!config.incremental().isEmpty()) {
            // Later runs find their offset by this one name.
            return List.of(Slice.whole(
                            relation.name(),
                            relation.ordered(relation.dataset().schema().key()))
                    .toSplit(""));
        }
        int count = context.isPreview() ? 1 : count();
        if (count == 1 && !context.commitsAsItGoes()) {
            return List.of(Slice.whole(relation.name(), List.of()).toSplit(""));
        }
        Session session = connector.session();
        try {
            Slice whole = Slice.whole(relation.name(), resumesAlongKey() ? relation.orderedKey(session) : List.of());
            List<Slice> slices = count == 1 ? List.of() : divide(session, whole, count);
            session.rollback();
            return slices.size() < 2
                    ? List.of(whole.toSplit(""))
                    : IntStream.range(0, slices.size())
                            .mapToObj(index -> slices.get(index).toSplit("part " + (index + 1)))
                            .toList();
        } catch (SQLException e) {
            throw session.failure(
                    "can't divide " + (relation.table() == null ? "the query" : relation.name()), null, e);
        }
    }

    /** A field of a select list may have a key column's name and other values. */
    private boolean resumesAlongKey() {
        return context.commitsAsItGoes() && config.select().isEmpty();
    }

    /** A table that is divided by segment takes one connection to a segment at a time, however many there are. */
    private int count() {
        boolean bySegment =
                config.read() == SourceConfig.Origin.SEGMENTS && config.splits().isEmpty();
        return Math.max(countThatPays(), bySegment && relation.table() != null ? 2 : 1);
    }

    private int countThatPays() {
        int lanes = Math.min(context.parallelism(), config.maxConnections());
        if (config.asksForSplits() || config.splits().isPresent() || lanes == 1) {
            return config.splits().orElse(lanes);
        }
        return (int) Math.max(1, Math.min((long) SPLITS_A_LANE * lanes, relation.estimatedRows() / LEAST_ROWS_A_SPLIT));
    }

    private List<Slice> divide(Session session, Slice whole, int count) throws SQLException {
        Schema all = relation.all();
        if (config.splitBy().isPresent()) {
            return ranges(session, whole, all.field(all.indexOf(config.splitBy().get())), count);
        }
        Reading reading = session.dialect().reading(session);
        boolean oneSnapshot = reading.snapshots() == Reading.Snapshots.SHARED;
        TableName table = relation.name();
        // A row's place in storage changes when it is updated, and a run that resumes has another snapshot.
        if (table != null && oneSnapshot && !context.commitsAsItGoes()) {
            List<String> conditions = reading.storageSplits(table, count);
            if (!conditions.isEmpty()) {
                return conditions.stream().map(whole::where).toList();
            }
        }
        List<String> key = config.asksForSplits() || (oneSnapshot && reading.readsKeyRangesCheaply())
                ? relation.orderedKey(session)
                : List.of();
        return key.isEmpty() ? List.of() : ranges(session, whole, all.field(all.indexOf(key.get(0))), count);
    }

    /** The first and last range are open, so they hold the rows that come after planning. */
    private List<Slice> ranges(Session session, Slice whole, Field field, int count) throws SQLException {
        Bounds bounds = new Bounds(session, new Selection(session, config, relation.name()), field, context);
        List<List<String>> ends =
                new ArrayList<>(bounds.find(count, config.where().isEmpty() ? relation.estimatedRows() : 0));
        if (ends.isEmpty()) {
            return List.of();
        }
        ends.add(List.of());
        List<Slice> slices = new ArrayList<>();
        List<String> after = List.of();
        for (List<String> end : ends) {
            slices.add(whole.within(field, new Range(after, end, false)));
            after = end;
        }
        if (field.nullable()) {
            slices.add(whole.within(field, Range.NULLS));
        }
        return slices;
    }
}
