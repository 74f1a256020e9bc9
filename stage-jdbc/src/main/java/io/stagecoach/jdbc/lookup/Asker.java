package io.stagecoach.jdbc.lookup;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Row;
import io.stagecoach.api.ValueException;
import io.stagecoach.jdbc.dialect.Dialect;
import io.stagecoach.jdbc.dialect.Parameters;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Finds the answer for each row of a batch: in the cache, else by asking the database once for each distinct key. */
final class Asker {
    private static final int ROWS_AT_ONCE = 1024;

    private final Session session;
    private final Plan plan;
    private final JdbcLookup.Config config;
    private final Context context;
    private KeyQuery query;
    private final Parameters parameters;
    private final AnswerCache cache;
    private final Answer several;
    private long matchedBytes;

    Asker(Session session, Plan plan, JdbcLookup.Config config, Context context) throws SQLException {
        this.session = session;
        this.plan = plan;
        this.config = config;
        this.context = context;
        this.query = new KeyQuery(plan, session);
        this.parameters = new Parameters(session, context.conversion());
        this.cache = new AnswerCache(config, context);
        this.several = new Answer.Fault(
                "several-matches",
                0,
                "several rows of " + plan.table() + " have its "
                        + String.join(", ", config.keys().own()));
    }

    Answer[] answer(Batch batch) {
        cache.expire();
        KeyValues keys = new KeyValues(batch, config.keys().own(), plan, context.conversion());
        Answer[] answers = new Answer[batch.size()];
        int[] askedBy = new int[batch.size()];
        Map<Object, Integer> unknown = new LinkedHashMap<>();
        for (int row = 0; row < answers.length; row++) {
            Object key = keys.identity(row);
            Answer known = key == null ? keys.faults.getOrDefault(row, Answer.MISS) : cache.get(key);
            if (known != null) {
                answers[row] = known;
                askedBy[row] = row;
            } else {
                askedBy[row] = Objects.requireNonNullElse(unknown.putIfAbsent(key, row), row);
            }
        }
        if (!unknown.isEmpty()) {
            askFor(keys, unknown, answers);
            Arrays.setAll(answers, row -> answers[askedBy[row]]);
        }
        return answers;
    }

    /** @param unknown the first row that has each key */
    private void askFor(KeyValues keys, Map<Object, Integer> unknown, Answer[] answers) {
        Rows values = parameters.of(keys.columns, answers.length);
        List<Integer> rows = List.copyOf(unknown.values());
        matchedBytes = 0;
        try {
            for (int from = 0; from < rows.size(); ) {
                int to = Math.min(rows.size(), from + query.mostKeys());
                sift(values, rows.subList(from, to), answers);
                from = to;
            }
            // An open transaction would keep its locks, and on MySQL its view of the table.
            session.rollback();
        } catch (SQLException e) {
            throw session.failure("can't read " + plan.table(), null, e);
        }
        Map<Object, Answer> fresh = new HashMap<>();
        unknown.forEach((key, row) -> fresh.put(key, answers[row]));
        long keyBytes = keys.columns.stream().mapToLong(Column::byteSize).sum() * rows.size() / answers.length;
        cache.putAll(fresh, matchedBytes + keyBytes);
        context.count("keys queried", rows.size());
    }

    /** Asks for the keys of some rows, and halves them until a key that the server refuses stands alone. */
    private void sift(Rows values, List<Integer> rows, Answer[] answers) throws SQLException {
        try {
            ask(values, rows, answers);
        } catch (SQLException e) {
            if (session.dialect().isOutage(e) || !session.dialect().cannotCompare(e)) {
                throw e;
            }
            session.rollback();
            if (rows.size() == 1 && askPlainly(values, rows, answers)) {
                return;
            }
            if (rows.size() == 1) {
                answers[rows.get(0)] = new Answer.Fault(
                        ValueException.CODE,
                        0,
                        "the key can't be looked up in " + plan.table() + ": "
                                + session.dialect().reason(e));
            } else {
                sift(values, rows.subList(0, rows.size() / 2), answers);
                sift(values, rows.subList(rows.size() / 2, rows.size()), answers);
            }
        }
    }

    /** Tells whether the fault was the query's form, and not the key. The plainer form then stays. */
    private boolean askPlainly(Rows values, List<Integer> rows, Answer[] answers) throws SQLException {
        KeyQuery refused = query;
        Optional<KeyQuery> plainer = refused.plainer();
        if (plainer.isEmpty()) {
            return false;
        }
        query = plainer.get();
        sift(values, rows, answers);
        boolean answered = !(answers[rows.get(0)] instanceof Answer.Fault);
        query = answered ? query : refused;
        return answered;
    }

    private void ask(Rows values, List<Integer> rows, Answer[] answers) throws SQLException {
        rows.forEach(row -> answers[row] = Answer.MISS);
        // Filled up with NULLs, queries come in few sizes, which the server prepares once each.
        int size = Integer.highestOneBit(2 * rows.size() - 1);
        List<PreparedStatement> prepared = new ArrayList<>();
        try {
            Dialect.Preparer preparer = text -> {
                prepared.add(session.prepare(Sql.of(text)));
                return bind(prepared.get(0), values, rows, size);
            };
            RowReader reader = session.dialect()
                    .readBound(query.text(size), preparer, session, query.schema(), context.conversion());
            for (Batch found = reader.read(ROWS_AT_ONCE); found != null; found = reader.read(ROWS_AT_ONCE)) {
                take(found, rows, answers);
            }
        } finally {
            for (PreparedStatement statement : prepared) {
                statement.close();
            }
        }
    }

    private PreparedStatement bind(PreparedStatement statement, Rows values, List<Integer> rows, int size)
            throws SQLException {
        int width = plan.keys().size();
        for (int place = 0; place < size * width; place++) {
            parameters.bind(
                    statement,
                    place + 1,
                    values,
                    place % width,
                    place / width < rows.size() ? rows.get(place / width) : -1);
        }
        return statement;
    }

    /** Keeps each key's first match, and none of the memory of the others. */
    private void take(Batch found, List<Integer> rows, Answer[] answers) {
        List<Column> kept = new ArrayList<>();
        int[] firsts = new int[found.size()];
        int count = 0;
        for (Row match : found) {
            int row = rows.get((int) match.getLong("n"));
            if (answers[row] instanceof Answer.Miss) {
                answers[row] = new Answer.Match(kept, count);
                firsts[count++] = match.index();
            } else if (config.onSeveral() == JdbcLookup.OnSeveral.ERROR) {
                answers[row] = several;
            }
        }
        Batch chosen = found.select(Arrays.copyOf(firsts, count));
        kept.addAll(chosen.columns().subList(1, chosen.schema().size()));
        matchedBytes += chosen.byteSize();
    }
}
