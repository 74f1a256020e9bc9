package io.stagecoach.jdbc.dialect;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Binds fields to the parameters of statements that write no particular table, as the dialect binds a table's rows. */
public final class Parameters {
    private static final Table NO_TABLE = new Table(new TableName("", ""), List.of(), List.of(), 0, Set.of());
    private static final TableColumn ARRAY = column(Type.database("text[]"));

    private final Dialect dialect;
    private final StatementSink sink;
    private final Conversion conversion;

    public Parameters(Session session, Conversion conversion) throws SQLException {
        this.dialect = session.dialect();
        this.sink = dialect.statements(session, NO_TABLE, List.of(), conversion);
        this.conversion = conversion;
    }

    /** The columns in the form that {@link #bind} takes. */
    public Rows of(List<Column> columns, int size) {
        List<Column> values =
                columns.stream().map(this::plain).map(dialect::comparable).toList();
        return sink.toBind(
                Rows.of(values.stream().map(each -> column(each.type())).toList(), values, size));
    }

    /** @param row negative for NULL */
    public void bind(PreparedStatement statement, int place, Rows rows, int column, int row) throws SQLException {
        sink.bind(
                statement,
                place,
                rows.columns().get(column),
                row < 0 ? null : rows.values().get(column).get(row));
    }

    /** No driver takes Java's lists and maps. */
    private Column plain(Column values) {
        if (values.type().kind() == Type.Kind.LIST) {
            return dialect.fit(values, ARRAY, conversion, (row, reason) -> {
                throw new ValueException("a list can't be bound: " + reason);
            });
        }
        return values.type().kind() == Type.Kind.ANY
                ? Columns.map(
                        values,
                        Type.ANY,
                        value -> value instanceof Map || value instanceof List
                                ? requireNonNull(conversion.convert(value, Type.TEXT))
                                : value)
                : values;
    }

    private static TableColumn column(Type type) {
        return new TableColumn("", type.toString(), type, true, TableColumn.Filling.NONE);
    }
}
