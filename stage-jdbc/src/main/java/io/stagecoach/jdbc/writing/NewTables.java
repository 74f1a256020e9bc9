package io.stagecoach.jdbc.writing;

import io.stagecoach.api.Context;
import io.stagecoach.api.Load;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.naming.TableFinder;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a target's run instance knows of the tables that the run may create. */
final class NewTables {
    private static final Duration WAIT = Duration.ofSeconds(5);

    private final Map<TableName, String> datasets = new HashMap<>();
    private final Set<TableName> missing = new LinkedHashSet<>();

    /** What a writer notes once it has made a table that no rollback will remove. */
    static String madeNote(TableName table) {
        return "made " + table;
    }

    /** Takes note of a load's table. Names that differ in the source must not come to be one by case or length. */
    void add(Table table, Intake intake) {
        String dataset = intake.load().dataset().name();
        String rival = datasets.put(table.name(), dataset);
        if (rival != null && !rival.equals(dataset) && intake.config().table().contains(TableFinder.DATASET)) {
            throw new StageException(
                            "table-ambiguous",
                            "the tables \"" + rival + "\" and \"" + dataset + "\" would both go to " + table.name())
                    .atOption("table");
        }
        if (TableShaper.isPending(table)) {
            missing.add(table.name());
        }
    }

    /** Drops the tables that a failed run made outside its transaction, unless rows have been committed to them. */
    void discard(TargetConfig config, Context context) throws SQLException {
        List<TableName> made = missing.stream()
                .filter(table -> new RunNotes(context).has(madeNote(table)))
                .toList();
        if (made.isEmpty()) {
            return;
        }
        try (Session session = config.connector(context).session()) {
            Definitions definitions = session.dialect().definitions(session);
            definitions.limitWait(WAIT);
            for (TableName table : made) {
                try {
                    if (definitions.lock(table) && !TableHistory.holdsRows(session, table)) {
                        session.execute("DROP TABLE " + session.syntax().quote(table));
                    }
                } catch (SQLException e) {
                    context.logger()
                            .log(
                                    Level.WARNING,
                                    "the new table " + table + " stays: "
                                            + session.dialect().reason(e));
                }
            }
        }
    }

    /** Fails if a table that should be new or empty is neither. */
    void requireEmpty(Session session, TableName table, Load load) throws SQLException {
        if (load.mode() != Load.Mode.ONCE) {
            throw new StageException("table-not-empty", "`requireEmpty` is for a run that commits once")
                    .atOption("requireEmpty");
        }
        if (!missing.contains(table) && TableHistory.holdsRows(session, table)) {
            throw new StageException(
                            "table-not-empty",
                            table + " already holds rows. Give `stagecoach copy` one of --replace, --append and"
                                    + " --upsert; in a pipeline, leave `requireEmpty` out.")
                    .atOption("requireEmpty");
        }
    }
}
