package io.stagecoach.jdbc.mysql;

import io.stagecoach.api.Column;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.OnDuplicate;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.RowSink;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.Table;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Inserts many rows a statement. MariaDB does that by its own bulk protocol, except where rows are refused. */
final class ManyRowInserts implements RowSink {
    /** The driver keeps a statement prepared only if its text has at most 8,192 characters. */
    private static final int PARAMETERS_AT_ONCE = 3000;

    /** A refused statement is cut into so many, of which most load. */
    private static final int PARTS = 4;

    private static final int ROWS_AMONG_BAD_ONES = PARTS * PARTS;

    /** A value takes at most so many times its size in memory when it is sent. */
    private static final int GROWTH = 4;

    private final Session session;
    private final Table table;
    private final OnDuplicate onDuplicate;
    private final MySqlSink single;
    private final boolean mariaDb;
    private final boolean numbersRows;

    ManyRowInserts(Session session, Table table, OnDuplicate onDuplicate) throws SQLException {
        this.onDuplicate = onDuplicate;
        this.session = session;
        this.table = table;
        this.single = new MySqlSink(session, table, List.of());
        DatabaseMetaData server = session.connection().getMetaData();
        this.mariaDb = server.getDatabaseProductName().equals("MariaDB");
        this.numbersRows = mariaDb && onDuplicate == OnDuplicate.REJECT && Skipped.areNumbered(server);
        if (onDuplicate == OnDuplicate.SKIP) {
            Skipped.keepWarnings(session);
        }
    }

    @Override
    public void send(Rows rows, int from, int to) throws SQLException {
        int start = from;
        boolean plain = onDuplicate == OnDuplicate.REJECT;
        if (!(mariaDb && plain) && takes(rows)) {
            for (int count = atOnce(rows); count > 1; count /= PARTS) {
                for (; start + count <= to; start += count) {
                    insert(onDuplicate, rows, start, count);
                }
            }
        }
        if (plain) {
            single.send(rows, start, to);
            return;
        }
        if (rows.hasAbsent() || rows.columns().isEmpty()) {
            throw new StageException("field-missing", "with `onDuplicate`, all rows must have the same fields");
        }
        for (; start < to; start++) {
            single.requireSmallEnough(rows, start, start + 1);
            insert(onDuplicate, rows, start, 1);
        }
    }

    @Override
    public Optional<List<Refusal>> sendSkipping(Rows rows) throws SQLException {
        // IGNORE has loaded the other rows by the time that one is found to be bad.
        if (!takes(rows) || onDuplicate == OnDuplicate.SKIP) {
            return Optional.empty();
        }
        if (numbersRows && !table.has(Table.Trait.TRIGGERS)) {
            return insertIgnoring(rows);
        }
        List<Refusal> refusals = new ArrayList<>();
        narrow(rows, 0, rows.size(), Math.min(ROWS_AMONG_BAD_ONES, atOnce(rows)), refusals);
        return Optional.of(refusals);
    }

    private boolean takes(Rows rows) {
        return !rows.hasAbsent()
                && !rows.columns().isEmpty()
                && GROWTH * rows.values().stream().mapToLong(Column::byteSize).sum() <= single.statementBytes();
    }

    private static int atOnce(Rows rows) {
        return Math.max(1, PARAMETERS_AT_ONCE / rows.columns().size());
    }

    /** A statement that is refused undoes itself and no more, so this needs no savepoints. */
    private void narrow(Rows rows, int from, int to, int atOnce, List<Refusal> refusals) throws SQLException {
        for (int start = from; start < to; start += atOnce) {
            int count = Math.min(atOnce, to - start);
            try {
                insert(onDuplicate, rows, start, count);
            } catch (SQLException e) {
                Refusal refusal = session.refusal(e);
                if (count == 1) {
                    refusals.add(new Refusal(refusal.reason(), refusal.column(), start));
                } else {
                    narrow(rows, start, start + count, Math.max(1, atOnce / PARTS), refusals);
                }
            }
        }
    }

    private Optional<List<Refusal>> insertIgnoring(Rows rows) throws SQLException {
        Skipped.keepWarnings(session);
        List<Refusal> refusals = new ArrayList<>();
        for (int from = 0; from < rows.size(); from += atOnce(rows)) {
            int count = Math.min(atOnce(rows), rows.size() - from);
            Optional<List<Refusal>> skipped = Skipped.read(session, count, insert(OnDuplicate.SKIP, rows, from, count));
            if (skipped.isEmpty()) {
                return skipped;
            }
            for (Refusal refusal : skipped.get()) {
                refusals.add(new Refusal(refusal.reason(), null, from + refusal.row()));
            }
        }
        return Optional.of(refusals);
    }

    /** Returns how many rows were loaded. */
    private int insert(OnDuplicate manner, Rows rows, int from, int count) throws SQLException {
        SqlSyntax syntax = session.syntax();
        String tuple = "(?" + ",?".repeat(rows.columns().size() - 1) + ")";
        String verb = switch (manner) {
            case REJECT, UPDATE -> "INSERT";
            case SKIP -> "INSERT IGNORE";
            case REPLACE -> "REPLACE";
        };
        String tail = manner == OnDuplicate.UPDATE
                ? MySqlSink.onDuplicateKey(rows.columns().stream()
                        .map(column -> syntax.quote(column.name()))
                        .toList())
                : "";
        try (PreparedStatement statement = session.prepare(Sql.of(verb + " INTO "
                + syntax.quote(table.name()) + " (" + syntax.quoteColumns(rows.columns()) + ") VALUES " + tuple
                + ("," + tuple).repeat(count - 1) + tail))) {
            int place = 1;
            for (int row = from; row < from + count; row++) {
                for (int index = 0; index < rows.columns().size(); index++) {
                    single.bind(
                            statement,
                            place++,
                            rows.columns().get(index),
                            rows.values().get(index).get(row));
                }
            }
            int loaded = statement.executeUpdate();
            if (onDuplicate == OnDuplicate.SKIP) {
                Skipped.requireOnlyDuplicates(session);
            }
            return loaded;
        }
    }
}
