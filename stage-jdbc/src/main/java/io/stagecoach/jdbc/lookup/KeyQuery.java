package io.stagecoach.jdbc.lookup;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.KeyList;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The query for many keys at once. Each row that it returns starts with the number of the key that it matches, so only
 * the database ever compares keys. A key's matches come together, in the plan's order.
 */
final class KeyQuery {
    private static final int MOST_LISTED = 1024;
    private static final int MOST_IN_UNION = 64;
    private static final int MOST_PARAMETERS = 30_000;

    private final Plan plan;
    private final SqlSyntax syntax;
    private final KeyList style;
    private final Map<Integer, String> texts = new HashMap<>();

    KeyQuery(Plan plan, Session session) throws SQLException {
        this(plan, session.syntax(), session.dialect().keyList());
    }

    private KeyQuery(Plan plan, SqlSyntax syntax, KeyList style) {
        this.plan = plan;
        this.syntax = syntax;
        this.style = style;
    }

    /** The slower form that has no list of keys, unless this is it. MySQL can't list keys of some collations. */
    Optional<KeyQuery> plainer() {
        return style == KeyList.NONE ? Optional.empty() : Optional.of(new KeyQuery(plan, syntax, KeyList.NONE));
    }

    /** How many keys one query takes at most; a power of two. */
    int mostKeys() {
        return Math.min(
                style == KeyList.NONE ? MOST_IN_UNION : MOST_LISTED,
                Integer.highestOneBit(MOST_PARAMETERS / plan.keys().size()));
    }

    Schema schema() {
        List<Field> fields = new ArrayList<>(List.of(Field.of("n", Type.BIGINT)));
        plan.columns().forEach(column -> fields.add(column.withName("f" + (fields.size() - 1))));
        return Schema.of(fields);
    }

    /** The query for that many keys, whose columns are bound key by key. */
    String text(int keys) {
        return texts.computeIfAbsent(keys, count -> switch (style) {
            case VALUES ->
                joined("(VALUES (-1, " + eachKey(", ", key -> "(SELECT " + column(key) + noRows() + ")") + "), "
                        + list(count, ", ", key -> "(" + key + ", " + eachKey(", ", any -> "?") + ")")
                        + ") k (n, " + eachKey(", ", key -> "k" + key) + ")");
            case SELECTS ->
                joined("(SELECT -1 AS n, " + eachKey(", ", key -> column(key) + " AS k" + key) + noRows()
                        + list(count, "", key -> " UNION ALL SELECT " + key + ", " + eachKey(", ", any -> "?"))
                        + ") k");
            case NONE -> united(count);
        });
    }

    private String joined(String keys) {
        return "SELECT k.n AS n, " + returned() + " FROM " + keys + " JOIN " + table() + " ON "
                + eachKey(" AND ", key -> column(key) + " = k.k" + key) + " ORDER BY 1" + order(this::orderColumn);
    }

    /** A query for each key, which any database understands. */
    private String united(int count) {
        String rest = returned() + list(plan.order().size(), "", term -> ", " + orderColumn(term) + " AS o" + term)
                + " FROM " + table() + " WHERE " + eachKey(" AND ", key -> column(key) + " = ?");
        return "SELECT n" + list(plan.columns().size(), "", field -> ", f" + field) + " FROM ("
                + list(count, " UNION ALL ", key -> "SELECT " + key + " AS n, " + rest) + ") u ORDER BY 1"
                + order(term -> "o" + term);
    }

    private String returned() {
        return list(
                plan.columns().size(),
                ", ",
                field -> "t." + syntax.quote(plan.columns().get(field).name()) + " AS f" + field);
    }

    private String order(IntFunction<String> expression) {
        return list(
                plan.order().size(),
                "",
                term -> ", " + expression.apply(term) + (plan.order().get(term).descending() ? " DESC" : ""));
    }

    private String orderColumn(int term) {
        return "t." + syntax.quote(plan.order().get(term).column());
    }

    private String column(int key) {
        return "t." + syntax.quote(plan.keys().get(key).name());
    }

    private String table() {
        return syntax.quote(plan.table()) + " t";
    }

    private String noRows() {
        return " FROM " + table() + " WHERE 1 = 0";
    }

    private String eachKey(String separator, IntFunction<String> item) {
        return list(plan.keys().size(), separator, item);
    }

    private static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }
}
