package io.stagecoach.jdbc.source;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The order of rows by some of their fields. A <em>point</em> in it is those fields' values as text; the empty point
 * lies before every row. Only the database compares points, since only it knows the collation.
 */
record Ordering(List<Field> fields, Conversion conversion) {
    /** Whether the database compares values of the type as it sorts them, and they survive being text. */
    static boolean suits(Type type) {
        return switch (type.kind()) {
            case BOOLEAN, INTEGER, DOUBLE, DECIMAL, TEXT, BYTES, UUID, DATE, TIMESTAMP, TIMESTAMP_TZ, ANY -> true;
            case FLOAT, TIME, JSON, DATABASE, LIST -> false;
        };
    }

    static Ordering of(Schema schema, List<String> names, Conversion conversion) {
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            fields.add(schema.field(schema.indexOf(name)));
        }
        return new Ordering(fields, conversion);
    }

    List<String> names() {
        return Schema.of(fields).names();
    }

    List<String> pointOf(Batch batch, int row) {
        List<String> point = new ArrayList<>();
        for (Field field : fields) {
            point.add(text(requireNonNull(value(batch, row, field))));
        }
        return point;
    }

    /** Reads a query of at most one row to its end. The point is empty if there is no row, or it has a NULL. */
    List<String> firstPoint(RowReader reader) throws SQLException {
        List<String> point = List.of();
        for (Batch batch = reader.read(1); batch != null; batch = reader.read(1)) {
            point = batch.column(0).isNull(0) ? point : pointOf(batch, 0);
        }
        return point;
    }

    String text(Object value) {
        return (String) requireNonNull(conversion.convert(value, Type.TEXT));
    }

    /** The point that an offset names; the empty one if it does not. */
    List<String> pointOf(Offset offset) {
        List<String> names = names();
        return offset.values().keySet().containsAll(names)
                ? names.stream().map(name -> offset.getText(name, "")).toList()
                : List.of();
    }

    Offset offsetOf(List<String> point) {
        Map<String, String> values = new HashMap<>();
        for (int index = 0; index < point.size(); index++) {
            values.put(fields.get(index).name(), point.get(index));
        }
        return new Offset(values);
    }

    boolean tie(Batch first, int firstRow, Batch second, int secondRow) {
        for (Field field : fields) {
            Object one = value(first, firstRow, field);
            Object other = value(second, secondRow, field);
            boolean same = (one instanceof BigDecimal left && other instanceof BigDecimal right)
                    ? left.compareTo(right) == 0
                    : Objects.deepEquals(one, other);
            if (!same) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable Object value(Batch batch, int row, Field field) {
        return batch.column(batch.schema().indexOf(field.name())).get(row);
    }

    /** The conditions for the rows after one point and up to another, where an empty point sets no bound. */
    List<Sql> between(Session session, List<String> after, List<String> upTo) throws SQLException {
        List<Sql> conditions = new ArrayList<>(List.of(Sql.of(each(session, " IS NOT NULL", " AND "))));
        if (!after.isEmpty()) {
            conditions.add(compare(session, after, ">", false));
        }
        if (!upTo.isEmpty()) {
            conditions.add(compare(session, upTo, "<", true));
        }
        return conditions;
    }

    /** The condition for the rows that have no place in the order. */
    Sql hasNull(Session session) throws SQLException {
        return Sql.of(each(session, " IS NULL", " OR "));
    }

    /** Spelled {@code a >= x AND (a > x OR b > y)}, for which every database can use an index. */
    Sql compare(Session session, List<String> point, String sign, boolean orEqual) throws SQLException {
        int last = fields.size() - 1;
        Sql condition = term(session, point, last, orEqual ? sign + "=" : sign);
        for (int index = last - 1; index >= 0; index--) {
            condition = term(session, point, index, sign + "=")
                    .then(term(session, point, index, sign).within(" AND (", "OR"))
                    .then(condition.within(" (", "))"));
        }
        return condition;
    }

    private Sql term(Session session, List<String> point, int index, String sign) throws SQLException {
        Field field = fields.get(index);
        return Sql.of(session.syntax().quote(field.name()) + " " + sign + " ")
                .then(session.dialect().reading(session).value(field.type(), point.get(index), conversion));
    }

    Sql sorted(Session session, Sql query, boolean descending) throws SQLException {
        return query.then(Sql.of(" ORDER BY " + each(session, descending ? " DESC" : "", ", ")));
    }

    private String each(Session session, String suffix, String separator) throws SQLException {
        StringJoiner terms = new StringJoiner(separator);
        for (Field field : fields) {
            terms.add(session.syntax().quote(field.name()) + suffix);
        }
        return terms.toString();
    }
}
