package io.stagecoach.jdbc.writing;

import io.stagecoach.api.Load;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Cascades;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.template.SqlTemplate;
import java.sql.SQLException;
import java.util.Set;

/** Deletes a table's rows, or a slice of them, in the load's transaction, so that readers see them until it commits. */
record Replacement(Session session, TableName table, TargetConfig.Replace options) {
    /** Fails before any row is read if the rows can't be swapped in one commit. */
    static void check(Session session, Table table, TargetConfig.Replace options, Load load) throws SQLException {
        if (load.mode() != Load.Mode.ONCE) {
            throw refuse("`replace` swaps the rows in one commit, which "
                    + (load.mode() == Load.Mode.RESUMABLE ? "`commitEvery`" : "an incremental source") + " rules out");
        }
        if (table.has(Table.Trait.NON_TRANSACTIONAL)) {
            throw refuse(table.name() + " has no transactions, so a failed run would lose its rows");
        }
        new Replacement(session, table.name(), options).slice();
    }

    private static StageException refuse(String message) {
        return new StageException("replace-refused", message).atOption("replace");
    }

    boolean isWhole() {
        return options.where().isEmpty();
    }

    /** @param emptied the tables whose rows this transaction has already deleted */
    void delete(Set<TableName> emptied) throws SQLException {
        // Without the lock, two runs would each delete the old rows and add their own.
        session.dialect().locks(session).exclude(table);
        requireNoCascade(emptied);
        session.execute(Sql.of("DELETE FROM " + session.syntax().quote(table)).then(slice()));
    }

    void requireRows(long rows) {
        if (rows == 0 && !options.allowEmpty()) {
            throw refuse("the input has no rows, so " + table + " would be left without "
                    + (isWhole() ? "any" : "that slice") + ". If that is right, set `replace: {allowEmpty: true}`.");
        }
    }

    private Sql slice() throws SQLException {
        return isWhole()
                ? Sql.of("")
                : SqlTemplate.single(options.where().get(), session.syntax(), "replace")
                        .within(" WHERE (", ")");
    }

    private void requireNoCascade(Set<TableName> emptied) throws SQLException {
        for (TableName other : Cascades.ofDelete(session, table)) {
            if (!emptied.contains(other) && !(other.equals(table) && isWhole())) {
                throw refuse("deleting the rows of " + table + " would delete or change those of " + other
                        + ", through its foreign key. Use `operation: upsert`, or replace both in one stage.");
            }
        }
    }
}
