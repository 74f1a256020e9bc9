package io.stagecoach.jdbc.writing;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Definitions.Plan;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.naming.Suggestion;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Writes the statements that would make a table, or add or widen columns. It changes nothing. */
record TableDesign(Session session, Definitions definitions, TargetConfig config) {
    /** Columns that could be made, under the names that the database will keep, and the statements that make them. */
    record Change(List<Field> fields, Plan plan, List<String> statements) {}

    /** @param fields the columns' names, with their new types */
    Change widening(Table table, List<Field> fields) throws SQLException {
        Plan plan = definitions.plan(table.name(), fields, table.key(), false);
        List<String> statements = new ArrayList<>();
        for (int index = 0; index < fields.size(); index++) {
            String column = session.syntax().quote(fields.get(index).name());
            statements.add(alterTable(table)
                    + definitions.widening(column, plan.types().get(index)));
        }
        return new Change(fields, plan, statements);
    }

    Change creation(TableName name, Schema schema) throws SQLException {
        if (schema.size() == 0) {
            throw new StageException("create-refused", name + " can't be created from rows that have no fields")
                    .atOption("create");
        }
        List<String> key = cut(schema.key());
        List<Field> fields = new ArrayList<>();
        for (Field field : named(name, List.of(), schema.fields())) {
            fields.add(field.withNullable(field.nullable() && !key.contains(field.name())));
        }
        Plan plan = definitions.plan(name, fields, key, true);
        SqlSyntax syntax = session.syntax();
        StringJoiner columns = new StringJoiner(", ", " (", ") ");
        for (int index = 0; index < fields.size(); index++) {
            columns.add(column(fields.get(index), plan.types().get(index)));
        }
        if (!key.isEmpty()) {
            columns.add("PRIMARY KEY (" + syntax.quoteAll(key) + ")");
        }
        String options = definitions.tableOptions(key, distribution(schema));
        return new Change(fields, plan, List.of("CREATE TABLE " + syntax.quote(name) + columns + options));
    }

    private List<String> distribution(Schema schema) {
        List<String> columns = new ArrayList<>();
        for (String name : config.distributedBy()) {
            int place = schema.indexOf(name);
            if (place < 0) {
                throw new StageException(
                                "column-missing",
                                "the input has no field \"" + name + "\"." + Suggestion.among(name, schema.names()))
                        .atOption("distributedBy");
            }
            columns.add(schema.field(place).name());
        }
        return cut(columns);
    }

    Change addition(Table table, List<Field> added) throws SQLException {
        List<Field> fields = named(table.name(), table.schema().names(), added).stream()
                .map(field -> field.withNullable(true))
                .toList();
        Plan plan = definitions.plan(table.name(), fields, List.of(), false);
        List<String> statements = new ArrayList<>();
        for (int index = 0; index < fields.size(); index++) {
            statements.add(alterTable(table) + "ADD "
                    + column(fields.get(index), plan.types().get(index)));
        }
        return new Change(fields, plan, statements);
    }

    private String alterTable(Table table) throws SQLException {
        return "ALTER TABLE " + session.syntax().quote(table.name()) + " ";
    }

    private String column(Field field, String type) throws SQLException {
        return session.syntax().quote(field.name()) + " " + type + (field.nullable() ? "" : " NOT NULL");
    }

    /** The fields under the names that their columns will have, which must all differ. */
    private List<Field> named(TableName table, List<String> present, List<Field> fields) {
        Map<String, String> taken =
                definitions.tellsCaseApart() ? new HashMap<>() : new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        present.forEach(name -> taken.put(name, name));
        List<Field> named = new ArrayList<>();
        for (Field field : fields) {
            String name = definitions.cut(field.name());
            String rival = taken.put(name, field.name());
            if (rival != null) {
                throw new StageException(
                                "field-ambiguous",
                                "\"" + rival + "\" and \"" + field.name() + "\" would be the same column of " + table
                                        + ". Rename one of the fields.")
                        .atOption("table");
            }
            named.add(field.withName(name));
        }
        return named;
    }

    List<String> cut(List<String> names) {
        return names.stream().map(definitions::cut).toList();
    }
}
