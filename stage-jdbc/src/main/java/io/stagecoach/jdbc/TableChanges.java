package io.stagecoach.jdbc;

import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Definitions.Plan;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.TableName;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/**
 * Makes tables, and adds and widens columns. That is part of the load's transaction, unless a definition would commit
 * it; there it takes a connection of its own, once the transaction holds any work.
 */
final class TableChanges {
    /** Long enough for a statement of someone else's. The load's own transaction never lets go. */
    private static final Duration FIRST_WAIT = Duration.ofSeconds(1);

    private static final Duration SECOND_WAIT = Duration.ofSeconds(10);

    private final Survey survey;
    private final BooleanSupplier hasWork;
    private final Session session;
    private final JdbcTarget.Config config;
    private final Context context;
    private final Definitions definitions;

    /** Columns that could be made, under the names that the database will keep, and the statements that make them. */
    private record Change(List<Field> fields, Plan plan, List<String> statements) {}

    TableChanges(Survey survey, BooleanSupplier hasWork, JdbcTarget.Config config, Context context) {
        this.survey = survey;
        this.hasWork = hasWork;
        this.session = survey.session();
        this.config = config;
        this.context = context;
        this.definitions = survey.definitions();
    }

    void requireRightToCreate(TableName name) throws SQLException {
        if (!survey.catalog().mayCreate(name)) {
            throw new StageException("create-refused", "there is no table " + name + ", and this role can't create it")
                    .atOption("create");
        }
    }

    /** The table that {@link #create} would make. */
    Table planCreation(TableName name, Schema fields) throws SQLException {
        Change change = creation(name, fields);
        Table empty = new Table(name, List.of(), cut(fields.key()), 0, Set.of());
        return foresee(empty, change, "there is no table " + name + " yet; a run creates it");
    }

    /** The table that {@link #add} would leave. */
    Table planAddition(Table table, List<Field> fields) throws SQLException {
        if (fields.isEmpty()) {
            return table;
        }
        Change change = addition(table, fields);
        return foresee(table, change, "a run adds " + names(change) + " to " + table.name());
    }

    private Table foresee(Table table, Change change, String outlook) {
        if (context.isPreview()) {
            context.logger().log(Level.INFO, outlook);
            warn(table.name(), change.plan().warnings());
        }
        List<TableColumn> columns = new ArrayList<>(table.columns());
        for (int index = 0; index < change.fields().size(); index++) {
            Field field = change.fields().get(index);
            columns.add(new TableColumn(
                    field.name(),
                    change.plan().types().get(index),
                    field.type(),
                    field.nullable(),
                    TableColumn.Filling.NONE));
        }
        return new Table(table.name(), columns, table.key(), table.estimatedRows(), table.traits());
    }

    Table create(TableName name, Schema fields) throws SQLException {
        Change change = creation(name, fields);
        if (commitsAtDefinitions()) {
            if (hasWork.getAsBoolean()) {
                apart(change, SECOND_WAIT);
            } else {
                session.commitAfter(change.statements());
            }
            new RunNotes(context).add(NewTables.madeNote(name));
        } else {
            within(name, change);
        }
        survey.add(name);
        return done(name, change, "creating " + name);
    }

    Table add(Table table, List<Field> fields) throws SQLException {
        if (fields.isEmpty()) {
            return table;
        }
        Change change = addition(table, fields);
        return alter(table, change, "adding " + names(change) + " to " + table.name());
    }

    /** @param fields the columns' names, with their new types */
    Table widen(Table table, List<Field> fields) throws SQLException {
        Plan plan = definitions.plan(table.name(), fields, table.key(), false);
        List<String> statements = new ArrayList<>();
        for (int index = 0; index < fields.size(); index++) {
            String column = session.syntax().quote(fields.get(index).name());
            statements.add(alterTable(table)
                    + definitions.widening(column, plan.types().get(index)));
        }
        Change change = new Change(fields, plan, statements);
        return alter(
                table, change, "widening " + names(change) + " of " + table.name() + " for values of another type");
    }

    private Change creation(TableName name, Schema schema) throws SQLException {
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

    private Change addition(Table table, List<Field> added) throws SQLException {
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

    private List<String> cut(List<String> names) {
        return names.stream().map(definitions::cut).toList();
    }

    private Table alter(Table table, Change change, String what) throws SQLException {
        if (!commitsAtDefinitions() || table.has(Table.Trait.NON_TRANSACTIONAL)) {
            within(table.name(), change);
            return done(table.name(), change, what);
        }
        try {
            apart(change, FIRST_WAIT);
        } catch (SQLException e) {
            if (!session.dialect().isOutage(e)) {
                throw e;
            }
            session.rollback();
            apart(change, SECOND_WAIT);
            throw new RetryableException(what + " took a rollback, since this database commits at a definition");
        }
        return done(table.name(), change, what);
    }

    private boolean commitsAtDefinitions() throws SQLException {
        return session.connection().getMetaData().dataDefinitionCausesTransactionCommit();
    }

    private void within(TableName table, Change change) throws SQLException {
        warn(table, definitions.prepare(change.plan()));
        for (String statement : change.statements()) {
            session.execute(statement);
        }
    }

    private void apart(Change change, Duration wait) throws SQLException {
        try (Session other = JdbcTarget.connector(config, context).session()) {
            other.dialect().definitions(other).limitWait(wait);
            for (String statement : change.statements()) {
                other.execute(statement);
            }
            other.commit();
        }
    }

    private Table done(TableName name, Change change, String what) throws SQLException {
        context.logger().log(Level.INFO, what);
        warn(name, change.plan().warnings());
        Optional<Table> table = session.catalog()
                .find(name)
                .filter(found -> change.fields().stream()
                        .allMatch(field -> found.schema().indexOf(field.name()) >= 0));
        if (table.isEmpty() && commitsAtDefinitions()) {
            throw new RetryableException(what + " shows only in a new transaction");
        }
        return table.orElseThrow(() -> new SQLException("the server has changed a name"));
    }

    private void warn(TableName table, List<String> warnings) {
        warnings.forEach(warning -> context.logger().log(Level.WARNING, table + ": " + warning));
    }

    private static String names(Change change) {
        List<String> names = change.fields().stream().map(Field::name).toList();
        return (names.size() == 1 ? "column \"" : "columns \"") + String.join("\", \"", names) + '"';
    }
}
