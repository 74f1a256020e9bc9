package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Operation;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Applies rows in their order, one prepared statement each. Neighbours that have the same operation and fields share a
 * batch. An upsert is an update, and an insert if that found no row.
 */
public class StatementSink implements RowSink {
    protected final Session session;
    protected final Table table;
    protected final List<String> keys;
    private Unmatched unmatched = Unmatched.NONE;

    public StatementSink(Session session, Table table, List<String> keys) {
        this.session = session;
        this.table = table;
        this.keys = keys;
    }

    @Override
    public final void send(Rows given, int from, int to) throws SQLException {
        requireSmallEnough(given, from, to);
        Rows rows = toBind(given);
        boolean uniform = rows.onlyInserts() && !rows.hasAbsent();
        for (int start = from; start < to; ) {
            int end = uniform ? to : start + 1;
            while (end < to && rows.sameShape(start, end)) {
                end++;
            }
            apply(rows, start, end);
            start = end;
        }
    }

    @Override
    public final Unmatched takeUnmatched() {
        Unmatched counted = unmatched;
        unmatched = Unmatched.NONE;
        return counted;
    }

    /**
     * Applies a changed key as an UPDATE, which keeps the columns that its rows lack.
     *
     * @param delete the place of the old key's delete, which the row with the new key follows
     * @return false if nothing was done: no row has the old key, or another has the new key of an upsert
     */
    public final boolean move(Rows given, int delete) throws SQLException {
        requireSmallEnough(given, delete, delete + 2);
        Rows rows = toBind(given);
        RowStatement oldKey = new RowStatements(session.syntax(), table.name(), keys, rows, delete).hasKey();
        RowStatements moved = new RowStatements(session.syntax(), table.name(), keys, rows, delete + 1);
        if (rows.operation(delete + 1) == Operation.UPSERT) {
            try (PreparedStatement find = prepare(moved.find().then(" AND NOT ("), oldKey.then(")"), rows, delete)) {
                if (!Session.all(find.executeQuery(), found -> true).isEmpty()) {
                    return false;
                }
            }
        }
        try (PreparedStatement update = prepare(moved.settingAll().then(" WHERE "), oldKey, rows, delete)) {
            return update.executeUpdate() > 0;
        }
    }

    private PreparedStatement prepare(RowStatement ofNewRow, RowStatement ofOldRow, Rows rows, int delete)
            throws SQLException {
        RowStatement sql = ofNewRow.then(ofOldRow);
        PreparedStatement statement = session.prepare(Sql.of(sql.text()));
        bind(statement, sql, rows, index -> index < ofNewRow.parameters().size() ? delete + 1 : delete);
        return statement;
    }

    public final void requireSmallEnough(Rows rows, int from, int to) throws SQLException {
        long total = 0;
        for (Column values : rows.values()) {
            total += values.byteSize();
        }
        if (total <= statementBytes()) {
            return;
        }
        long bytes = 0;
        for (Column values : rows.values()) {
            ColumnBuilder part = new ColumnBuilder(values.type());
            for (int row = from; row < to; row++) {
                part.add(values, row);
            }
            bytes += part.byteSize();
        }
        if (bytes > statementBytes()) {
            throw new SQLException(
                    "it is larger than the " + statementBytes() + " bytes that the server takes at once",
                    SqlStates.BAD_DATA + "000");
        }
    }

    private void apply(Rows rows, int from, int to) throws SQLException {
        RowStatements shape = new RowStatements(session.syntax(), table.name(), keys, rows, from);
        Operation operation = rows.operation(from);
        if (operation == Operation.INSERT) {
            execute(shape.insert(insertHead()), rows, from, to);
        } else if (operation == Operation.UPSERT) {
            upsert(shape, rows, from, to);
        } else {
            int missed = operation == Operation.DELETE
                    ? execute(shape.delete(), rows, from, to)
                    : update(shape, rows, from, to);
            unmatched = unmatched.plus(Unmatched.of(operation, missed));
        }
    }

    private void upsert(RowStatements shape, Rows rows, int from, int to) throws SQLException {
        Optional<RowStatement> atOnce = shape.assigned().isEmpty() ? Optional.empty() : upsert(shape, to - from == 1);
        if (atOnce.isPresent()) {
            execute(atOnce.get(), rows, from, to);
            return;
        }
        for (int row = from; row < to; row++) {
            if (update(shape, rows, row, row + 1) == 1) {
                execute(shape.insert(insertHead()), rows, row, row + 1);
            }
        }
    }

    /** Returns how many of the rows matched nothing. */
    private int update(RowStatements shape, Rows rows, int from, int to) throws SQLException {
        if (!shape.assigned().isEmpty()) {
            return execute(shape.update(), rows, from, to);
        }
        RowStatement find = shape.find();
        int missed = 0;
        try (PreparedStatement statement = session.prepare(Sql.of(find.text()))) {
            for (int row = from; row < to; row++) {
                bind(statement, find, rows, row);
                missed += Session.all(statement.executeQuery(), found -> true).isEmpty() ? 1 : 0;
            }
        }
        return missed;
    }

    /** Returns how many of the rows changed nothing. */
    private int execute(RowStatement sql, Rows rows, int from, int to) throws SQLException {
        int missed = 0;
        // A driver reports the failure of a lone row better outside a batch, and some can't batch defaults.
        boolean batched = to - from > 1 && !sql.parameters().isEmpty();
        try (PreparedStatement statement = session.prepare(Sql.of(sql.text()))) {
            for (int row = from; row < to; row++) {
                bind(statement, sql, rows, row);
                if (batched) {
                    statement.addBatch();
                } else {
                    missed += statement.executeUpdate() == 0 ? 1 : 0;
                }
            }
            for (int count : batched ? statement.executeBatch() : new int[0]) {
                missed += count == 0 ? 1 : 0;
            }
        }
        return missed;
    }

    private void bind(PreparedStatement statement, RowStatement sql, Rows rows, int row) throws SQLException {
        bind(statement, sql, rows, index -> row);
    }

    private void bind(PreparedStatement statement, RowStatement sql, Rows rows, IntUnaryOperator rowOfParameter)
            throws SQLException {
        for (int index = 0; index < sql.parameters().size(); index++) {
            int place = sql.parameters().get(index);
            bind(
                    statement,
                    index + 1,
                    rows.columns().get(place),
                    rows.values().get(place).get(rowOfParameter.applyAsInt(index)));
        }
    }

    /** The rows in the form that {@link #bind} takes. */
    public Rows toBind(Rows rows) {
        return rows;
    }

    public void bind(PreparedStatement statement, int place, TableColumn column, @Nullable Object value)
            throws SQLException {
        statement.setObject(place, value);
    }

    /** A parameter that has the column's type even where the statement does not imply one. */
    public String typed(TableColumn column) {
        return "?";
    }

    /** How many bytes of values the server takes at once. More are refused as a bad row is, so that fewer are tried. */
    protected long statementBytes() {
        return Long.MAX_VALUE;
    }

    protected RowStatements.InsertHead insertHead() throws SQLException {
        return new RowStatements.InsertHead("DEFAULT VALUES", "");
    }

    /**
     * One statement that does what an update and an insert would, if there is any.
     *
     * @param alone whether it is for a single row
     */
    protected Optional<RowStatement> upsert(RowStatements shape, boolean alone) throws SQLException {
        return Optional.empty();
    }
}
