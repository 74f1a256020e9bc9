package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Inserts by batches of one prepared statement. Neighbouring rows that have the same fields share a batch. */
public class InsertSink implements RowSink {
    private final Session session;
    private final TableName table;

    public InsertSink(Session session, TableName table) {
        this.session = session;
        this.table = table;
    }

    @Override
    public final void send(Rows rows, int from, int to) throws SQLException {
        requireSmallEnough(rows, from, to);
        boolean uniform = !rows.hasAbsent();
        for (int start = from; start < to; ) {
            int end = uniform ? to : start + 1;
            while (end < to && sameFields(rows, start, end)) {
                end++;
            }
            insert(rows, start, end);
            start = end;
        }
    }

    private void requireSmallEnough(Rows rows, int from, int to) throws SQLException {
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

    /** How many bytes of values the server takes at once. More are refused as a bad row is, so that fewer are tried. */
    protected long statementBytes() {
        return Long.MAX_VALUE;
    }

    private static boolean sameFields(Rows rows, int first, int second) {
        for (Column values : rows.values()) {
            if (values.isAbsent(first) != values.isAbsent(second)) {
                return false;
            }
        }
        return true;
    }

    private void insert(Rows rows, int from, int to) throws SQLException {
        List<TableColumn> columns = new ArrayList<>();
        List<Column> values = new ArrayList<>();
        for (int index = 0; index < rows.columns().size(); index++) {
            if (!rows.values().get(index).isAbsent(from)) {
                columns.add(rows.columns().get(index));
                values.add(rows.values().get(index));
            }
        }
        SqlSyntax syntax = session.syntax();
        String list = columns.isEmpty()
                ? allDefaults()
                : "(" + syntax.quoteColumns(columns) + ") VALUES (?" + ", ?".repeat(columns.size() - 1) + ")";
        try (PreparedStatement statement = session.prepare(Sql.of("INSERT INTO " + syntax.quote(table) + " " + list))) {
            for (int row = from; row < to; row++) {
                for (int index = 0; index < columns.size(); index++) {
                    bind(
                            statement,
                            index + 1,
                            columns.get(index),
                            values.get(index).get(row));
                }
                // A driver reports the failure of a lone row better outside a batch, and some can't batch defaults.
                if (to - from == 1 || columns.isEmpty()) {
                    statement.executeUpdate();
                } else {
                    statement.addBatch();
                }
            }
            if (to - from > 1 && !columns.isEmpty()) {
                statement.executeBatch();
            }
        }
    }

    /** What follows the table's name in an INSERT of a row that has no fields. */
    protected String allDefaults() {
        return "DEFAULT VALUES";
    }

    protected void bind(PreparedStatement statement, int place, TableColumn column, @Nullable Object value)
            throws SQLException {
        statement.setObject(place, value);
    }
}
