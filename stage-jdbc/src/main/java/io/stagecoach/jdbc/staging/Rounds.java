package io.stagecoach.jdbc.staging;

import io.stagecoach.api.Operation;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Divides gathered rows into rounds: each key's nth row goes in round n. */
record Rounds(Session session, StagedTable target, Workspace workspace) {
    /**
     * Moves the rows whose key came more than once out of the first round.
     *
     * @param fold whether to drop an update or upsert when its key's next row sets the same columns in the same way.
     *     That is only right if neither is refused
     */
    List<Round> divide(GatheringSink.Gathered gathered, boolean fold) throws SQLException {
        Round all = gathered.all();
        boolean onlyInserts = all.operations().equals(Set.of(Operation.INSERT));
        if (gathered.distinctKeys()
                || (onlyInserts && !target.mayCollideByKey())
                || session.update(numbering(fold)) == 0) {
            return List.of(all);
        }
        session.execute("ANALYZE " + workspace.repeated + "; DELETE FROM " + workspace.gathered + " s USING "
                + workspace.repeated + " r WHERE r." + Workspace.ROUND + " = 1 AND " + target.sameKey("r"));
        Map<Long, Round> rounds = new TreeMap<>(Map.of(0L, all));
        session.query(
                Sql.of("SELECT " + Workspace.ROUND + ", " + Workspace.OPERATION + ", min(" + Workspace.ROW + "), max("
                        + Workspace.ROW + ") + 1 FROM " + workspace.repeated + " GROUP BY 1, 2"),
                row -> rounds.merge(
                        row.getLong(1),
                        new Round(
                                row.getLong(1),
                                Set.of(Operation.ofCode(row.getInt(2))),
                                row.getLong(3),
                                row.getLong(4),
                                false),
                        Rounds::united));
        return List.copyOf(rounds.values());
    }

    private static Round united(Round one, Round other) {
        Set<Operation> operations = new HashSet<>(one.operations());
        operations.addAll(other.operations());
        return new Round(
                one.number(),
                operations,
                Math.min(one.first(), other.first()),
                Math.max(one.end(), other.end()),
                false);
    }

    private String numbering(boolean fold) {
        String window = " WINDOW w AS (PARTITION BY " + target.keyOf("s") + " ORDER BY s." + Workspace.ROW + ")";
        String repeatedKeys = "SELECT " + target.keyOf("s") + " FROM " + workspace.gathered + " s GROUP BY "
                + target.keyOf("s") + " HAVING count(*) > 1";
        String placed = "SELECT s.*, row_number() OVER w AS " + Workspace.WEIGHT + ", lead(s." + Workspace.SHAPE
                + ") OVER w AS \"stagecoach next\" FROM " + workspace.gathered + " s JOIN (" + repeatedKeys + ") r ON "
                + target.sameKey("r") + window;
        String superseded = Workspace.OPERATION + " IN (" + Operation.UPDATE.code() + ", " + Operation.UPSERT.code()
                + ") AND \"stagecoach next\" = " + Workspace.SHAPE;
        return "INSERT INTO " + workspace.repeated + " SELECT "
                + target.syntax().quoteColumns(Workspace.EXTRAS) + ", "
                + target.syntax().quoteColumns(target.columns()) + ", row_number() OVER w, " + Workspace.WEIGHT
                + " - COALESCE(lag(" + Workspace.WEIGHT + ") OVER w, 0) FROM (" + placed + ") s"
                + (fold ? " WHERE (" + superseded + ") IS NOT TRUE" : "") + window;
    }
}
