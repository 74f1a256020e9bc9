package io.stagecoach.jdbc.source;

import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Finds rising values of a column that cut its rows into parts. */
final class Bounds {
    private final Session session;
    private final Selection selection;
    private final Ordering order;
    private final Context context;
    private final Reading reading;

    Bounds(Session session, Selection selection, Field field, Context context) {
        this.session = session;
        this.selection = selection;
        this.order = new Ordering(List.of(field), context.conversion());
        this.context = context;
        this.reading = session.dialect().reading(session);
    }

    /**
     * The points at which all but the last of at most {@code parts} parts end.
     *
     * @param estimatedRows 0 if they have to be counted
     */
    List<List<String>> find(int parts, long estimatedRows) throws SQLException {
        reading.begin();
        return order.fields().get(0).type().kind() == Type.Kind.INTEGER
                ? evenly(parts)
                : byCounting(parts, estimatedRows);
    }

    private List<List<String>> evenly(int parts) throws SQLException {
        List<String> least = point(List.of(), false, 0);
        List<String> most = point(List.of(), true, 0);
        if (least.isEmpty() || most.isEmpty()) {
            return List.of();
        }
        BigInteger first = new BigInteger(least.get(0));
        BigInteger span = new BigInteger(most.get(0)).subtract(first).max(BigInteger.ZERO);
        return IntStream.range(1, parts)
                .mapToObj(part ->
                        first.add(span.multiply(BigInteger.valueOf(part)).divide(BigInteger.valueOf(parts))))
                .distinct()
                .map(bound -> List.of(bound.toString()))
                .toList();
    }

    /** Each bound is looked for after the one before, so they rise in the database's own order whatever changes. */
    private List<List<String>> byCounting(int parts, long estimatedRows) throws SQLException {
        long rows = estimatedRows > 0 ? estimatedRows : reading.count(selection.select("COUNT(*)", List.of()));
        List<List<String>> bounds = new ArrayList<>();
        List<String> after = List.of();
        while (bounds.size() < parts - 1) {
            after = point(after, false, Math.max(0, rows / parts - 1));
            if (after.isEmpty()) {
                break;
            }
            bounds.add(after);
        }
        return bounds;
    }

    private List<String> point(List<String> after, boolean descending, long skipped) throws SQLException {
        Schema fields = Schema.of(order.fields());
        Sql sorted =
                order.sorted(session, selection.columns(fields, order.between(session, after, List.of())), descending);
        return order.firstPoint(session.dialect().read(session, reading.oneRow(sorted, skipped), fields, context));
    }
}
