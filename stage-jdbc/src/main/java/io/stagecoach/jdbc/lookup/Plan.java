package io.stagecoach.jdbc.lookup;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.naming.Names;
import io.stagecoach.jdbc.naming.TableFinder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A lookup's options, matched with its table.
 *
 * @param keys the columns that are compared
 * @param columns those that are returned
 * @param added the field that each of them becomes
 * @param defaults for each of them, the one value that a miss gets
 * @param order what decides which of several matches is the first
 */
record Plan(
        TableName table,
        List<Field> keys,
        List<Field> columns,
        List<Field> added,
        List<Column> defaults,
        List<Order> order) {
    private static final Pattern DIRECTION = Pattern.compile("(?is)(.*\\S)\\s(asc|desc)");
    private static final Set<Type.Kind> UNORDERED = Set.of(Type.Kind.JSON, Type.Kind.DATABASE, Type.Kind.LIST);

    /** One column of an ORDER BY. */
    record Order(String column, boolean descending) {}

    static Plan of(Session session, JdbcLookup.Config config, Conversion conversion) throws SQLException {
        Table table = TableFinder.find(session, config.table(), "");
        List<Field> columns = find(table, config.fields().other(), "fields");
        List<Field> added = new ArrayList<>();
        for (Field column : columns) {
            String name = config.fields().own().get(added.size());
            added.add(
                    config.defaults().isEmpty()
                            ? column.withName(name).withNullable(true)
                            : Field.of(name, column.type()));
        }
        return new Plan(
                table.name(),
                find(table, config.keys().other(), "keys"),
                columns,
                added,
                defaults(Schema.of(added), config.defaults(), conversion),
                order(table, columns, config.orderBy()));
    }

    private static List<Field> find(Table table, List<String> names, String option) {
        return names.stream()
                .map(name -> Names.find(table.schema(), name, table.name().toString(), option))
                .toList();
    }

    private static List<Column> defaults(Schema added, Map<String, String> given, Conversion conversion) {
        Map<String, String> texts = new HashMap<>();
        given.forEach((name, text) ->
                texts.put(Names.find(added, name, "`fields`", "defaults").name(), text));
        List<Column> defaults = new ArrayList<>();
        for (Field field : added.fields()) {
            ColumnBuilder text = new ColumnBuilder(Type.TEXT);
            text.add(texts.get(field.name()));
            defaults.add(conversion.convert(text.build(), field.type(), (row, reason) -> {
                throw new StageException(
                                "bad-option",
                                "the default of \"" + field.name() + "\" is no " + field.type() + ": " + reason)
                        .atOption("defaults");
            }));
        }
        return defaults;
    }

    /** The user's order, with ties broken by the primary key, else by the values that are returned. */
    private static List<Order> order(Table table, List<Field> returned, List<String> given) {
        List<Order> order = new ArrayList<>();
        for (String term : given) {
            Matcher directed = DIRECTION.matcher(term);
            boolean split = table.schema().indexOf(term) < 0 && directed.matches();
            Field column = find(table, List.of(split ? directed.group(1) : term), "orderBy")
                    .get(0);
            order.add(new Order(column.name(), split && directed.group(2).equalsIgnoreCase("desc")));
        }
        List<String> ties = table.key().isEmpty()
                ? returned.stream()
                        .filter(field -> !UNORDERED.contains(field.type().kind()))
                        .map(Field::name)
                        .toList()
                : table.key();
        ties.forEach(name -> order.add(new Order(name, false)));
        return order;
    }
}
