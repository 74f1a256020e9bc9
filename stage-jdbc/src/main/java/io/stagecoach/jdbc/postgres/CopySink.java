package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.jdbc.dialect.RowSink;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * Loads by one COPY for as long as the rows have the same columns. What COPY can't do goes by INSERTs of many rows: a
 * table that is {@link Table.Trait#INSERT_ONLY}, and a default for only some of the rows.
 */
final class CopySink implements RowSink {
    private static final int SEND_BYTES = 64 << 10;
    private static final int MOST_PARAMETERS = 10_000;
    private static final int TRAILER = -1;

    private final Session session;
    private final Table table;
    private final Conversion conversion;
    private CopyBuffer buffer = new CopyBuffer(0);
    private @Nullable CopyIn copy;
    private List<TableColumn> columns = List.of();
    private boolean binary;

    CopySink(Session session, Table table, Conversion conversion) {
        this.session = session;
        this.table = table;
        this.conversion = conversion;
    }

    @Override
    public boolean streams() {
        return true;
    }

    @Override
    public void send(Rows rows, int from, int to) throws SQLException {
        if (table.has(Table.Trait.INSERT_ONLY)
                || rows.hasAbsent()
                || rows.columns().isEmpty()) {
            finish();
            insert(rows, from, to);
            return;
        }
        CopyIn open = copyInto(rows);
        RowEncoder encoder = !binary
                ? new TextEncoder(rows, conversion, false)
                : rows.encoded() instanceof CopyRows copied ? copied : new BinaryEncoder(rows);
        for (int row = from; row < to; row++) {
            encoder.encode(row, buffer);
            if (buffer.size() >= SEND_BYTES) {
                drain(open);
            }
        }
    }

    private CopyIn copyInto(Rows rows) throws SQLException {
        List<TableColumn> wanted = rows.columns();
        boolean mayBeBinary = rows.encoded() != null || wanted.stream().allMatch(PostgresTypes::hasBinaryForm);
        if (copy != null && sameColumns(wanted) && (mayBeBinary || !binary)) {
            return copy;
        }
        finish();
        columns = wanted;
        binary = mayBeBinary;
        SqlSyntax syntax = session.syntax();
        copy = session.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + syntax.quote(table.name()) + " (" + syntax.quoteColumns(wanted) + ") FROM STDIN"
                        + (binary ? " (FORMAT binary)" : ""));
        if (binary) {
            buffer.putBytes(BinaryEncoder.HEADER);
        }
        return copy;
    }

    private boolean sameColumns(List<TableColumn> wanted) {
        boolean same = wanted.size() == columns.size();
        for (int index = 0; same && index < wanted.size(); index++) {
            same = wanted.get(index).name().equals(columns.get(index).name());
        }
        return same;
    }

    private void drain(CopyIn open) throws SQLException {
        open.writeToCopy(buffer.array(), 0, buffer.size());
        buffer.clear();
    }

    @Override
    public void finish() throws SQLException {
        CopyIn open = copy;
        if (open != null) {
            copy = null;
            if (binary) {
                buffer.putShort(TRAILER);
            }
            drain(open);
            // A run may keep a sink for each of thousands of tables.
            buffer = new CopyBuffer(0);
            open.endCopy();
        }
    }

    private void insert(Rows rows, int from, int to) throws SQLException {
        SqlSyntax syntax = session.syntax();
        Column[] texts = TextValues.of(rows, conversion);
        String head = "INSERT INTO " + syntax.quote(table.name())
                + (texts.length == 0 ? "" : " (" + syntax.quoteColumns(rows.columns()) + ")")
                + PostgresStatements.overriding(session)
                + " VALUES ";
        int rowsAtOnce = MOST_PARAMETERS / Math.max(texts.length, 1);
        for (int start = from; start < to; start += rowsAtOnce) {
            StringJoiner sql = new StringJoiner(", ", head, "");
            List<Object> values = new ArrayList<>();
            for (int row = start; row < Math.min(start + rowsAtOnce, to); row++) {
                sql.add(tuple(texts, row, values));
            }
            try (PreparedStatement statement = session.prepare(Sql.of(sql.toString()))) {
                for (int index = 0; index < values.size(); index++) {
                    statement.setObject(index + 1, values.get(index), Types.OTHER);
                }
                statement.execute();
            }
        }
    }

    private static String tuple(Column[] texts, int row, List<Object> values) {
        StringJoiner tuple = new StringJoiner(", ", "(", ")").setEmptyValue("(DEFAULT)");
        for (Column column : texts) {
            Object value = column.get(row);
            if (value != null) {
                values.add(value);
            }
            tuple.add(value != null ? "?" : column.isAbsent(row) ? "DEFAULT" : "NULL");
        }
        return tuple.toString();
    }
}
