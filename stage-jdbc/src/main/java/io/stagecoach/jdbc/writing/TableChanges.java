package io.stagecoach.jdbc.writing;

import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.naming.Survey;
import io.stagecoach.jdbc.writing.TableDesign.Change;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
    private final TargetConfig config;
    private final Context context;
    private final Definitions definitions;
    private final TableDesign design;

    TableChanges(Survey survey, BooleanSupplier hasWork, TargetConfig config, Context context) {
        this.survey = survey;
        this.hasWork = hasWork;
        this.session = survey.session();
        this.config = config;
        this.context = context;
        this.definitions = survey.definitions();
        this.design = new TableDesign(session, definitions, config);
    }

    void requireRightToCreate(TableName name) throws SQLException {
        if (!survey.catalog().mayCreate(name)) {
            throw new StageException("create-refused", "there is no table " + name + ", and this role can't create it")
                    .atOption("create");
        }
    }

    /** The table that {@link #create} would make. */
    Table planCreation(TableName name, Schema fields) throws SQLException {
        Change change = design.creation(name, fields);
        Table empty = new Table(name, List.of(), design.cut(fields.key()), 0, Set.of());
        return foresee(empty, change, "there is no table " + name + " yet; a run creates it");
    }

    /** The table that {@link #add} would leave. */
    Table planAddition(Table table, List<Field> fields) throws SQLException {
        if (fields.isEmpty()) {
            return table;
        }
        Change change = design.addition(table, fields);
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
        Change change = design.creation(name, fields);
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
        Change change = design.addition(table, fields);
        return alter(table, change, "adding " + names(change) + " to " + table.name());
    }

    /** @param fields the columns' names, with their new types */
    Table widen(Table table, List<Field> fields) throws SQLException {
        Change change = design.widening(table, fields);

        return alter(
                table, change, "widening " + names(change) + " of " + table.name() + " for values of another type");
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
        try (Session other = config.connector(context).session()) {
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
