package io.stagecoach.jdbc.staging;

import io.stagecoach.api.Operation;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.Unmatched;
import io.stagecoach.jdbc.postgres.PostgresStatements;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Applies a round by one statement for each operation. */
record SetStatements(Session session, StagedTable target, Workspace workspace, Shapes shapes) {
    Unmatched apply(Round round) throws SQLException {
        Unmatched unmatched = countUnmatched(round);
        Set<Operation> deletes = round.among(Operation.DELETE);
        if (!deletes.isEmpty()) {
            session.execute(delete(round, round.filter(deletes)));
        }
        // Where one statement updates and inserts, another session can't slip a row in between.
        Set<Operation> upserts = round.among(Operation.UPSERT);
        boolean atOnce = !target.cluster().isSpread() && assigning(upserts).share() == Shapes.Share.ALL;
        Set<Operation> updates =
                atOnce ? round.among(Operation.UPDATE) : round.among(Operation.UPDATE, Operation.UPSERT);
        if (assigning(updates).share() != Shapes.Share.NONE) {
            move(round, updates);
            session.execute(update(round, updates));
        }
        if (atOnce) {
            session.execute("WITH updated AS (" + update(round, upserts) + " RETURNING s." + Workspace.ROW + ") "
                    + insert(
                            round,
                            upserts,
                            "NOT EXISTS (SELECT 1 FROM updated u WHERE u." + Workspace.ROW + " = s." + Workspace.ROW
                                    + ")"));
        } else if (!upserts.isEmpty()) {
            session.execute(insert(round, upserts, unmatched()));
        }
        Set<Operation> inserts = round.among(Operation.INSERT);
        if (!inserts.isEmpty()) {
            session.execute(insert(round, inserts, "true"));
        }
        return unmatched;
    }

    private Unmatched countUnmatched(Round round) throws SQLException {
        Set<Operation> finders = round.among(Operation.UPDATE, Operation.DELETE);
        if (finders.isEmpty()) {
            return Unmatched.NONE;
        }
        Sql query = Sql.of("SELECT s." + Workspace.OPERATION + ", "
                + (round.number() == 0 ? "count(*)" : "sum(s." + Workspace.WEIGHT + ")") + " FROM "
                + round.table(workspace) + " WHERE " + round.filter(finders) + " AND " + unmatched() + " GROUP BY 1");
        return session.query(query, row -> Unmatched.of(Operation.ofCode(row.getInt(1)), row.getLong(2))).stream()
                .reduce(Unmatched.NONE, Unmatched::plus);
    }

    private String unmatched() {
        return "NOT EXISTS (SELECT 1 FROM " + target.name() + " t WHERE " + target.sameKey("t") + ")";
    }

    private String delete(Round round, String filter) {
        return "DELETE FROM " + target.name() + " t USING " + round.table(workspace) + " WHERE " + target.sameKey("t")
                + " AND " + filter;
    }

    /** Which rows have a field beside their key. */
    private Shapes.Condition assigning(Set<Operation> operations) {
        return shapes.test(
                operations, present -> present.cardinality() > target.key().size());
    }

    private String update(Round round, Set<Operation> operations) {
        StringJoiner assignments = new StringJoiner(", ");
        for (TableColumn column : target.columns()) {
            if (!target.key().contains(column.name())
                    && presence(column, operations).share() != Shapes.Share.NONE) {
                assignments.add(target.quote(column.name()) + " = " + updated(column, operations));
            }
        }
        return "UPDATE " + target.name() + " t SET " + assignments + " FROM " + round.table(workspace) + " WHERE "
                + target.sameKey("t") + " AND " + round.filter(operations) + " AND "
                + assigning(operations).sql();
    }

    /** Takes the rows that change partition out of the table, and puts them back with their new values. */
    private void move(Round round, Set<Operation> operations) throws SQLException {
        StringJoiner moves = new StringJoiner(" OR ", round.filter(operations) + " AND (", ")").setEmptyValue("");
        StringJoiner values = new StringJoiner(", ");
        for (TableColumn column : target.movingColumns().isEmpty() ? List.<TableColumn>of() : target.columns()) {
            values.add(updated(column, operations));
            if (target.movingColumns().contains(column.name())) {
                moves.add(updated(column, operations) + " IS DISTINCT FROM t." + target.quote(column.name()));
            }
        }
        if (moves.length() > 0
                && session.update("INSERT INTO " + workspace.moving + " SELECT " + values + " FROM " + target.name()
                                + " t JOIN " + round.table(workspace) + " ON " + target.sameKey("t") + " WHERE "
                                + moves)
                        > 0) {
            session.execute(delete(round, moves.toString()) + "; INSERT INTO " + target.name() + " SELECT * FROM "
                    + workspace.moving + "; DELETE FROM " + workspace.moving);
        }
    }

    private String insert(Round round, Set<Operation> operations, String condition) throws SQLException {
        StringJoiner columns = new StringJoiner(", ", " (", ")").setEmptyValue("");
        StringJoiner values = new StringJoiner(", ");
        boolean counts = false;
        for (TableColumn column : target.columns()) {
            Constraints.Attribute attribute = target.attribute(column);
            Shapes.Condition present = presence(column, operations);
            String fallback = attribute.fallback();
            if (present.share() != Shapes.Share.NONE) {
                columns.add(target.quote(column.name()));
                values.add(either(
                        present, column, fallback == null ? "NULL" : "(" + fallback + ")::" + attribute.bareType()));
            }
            counts |= present.share() != Shapes.Share.ALL && fallback != null && fallback.contains("nextval(");
        }
        return "INSERT INTO " + target.name() + columns + PostgresStatements.overriding(session) + " SELECT " + values
                + " FROM " + round.table(workspace) + " WHERE " + round.filter(operations) + " AND " + condition
                + (counts && !target.cluster().isSpread() ? " ORDER BY s." + Workspace.ROW : "");
    }

    private String updated(TableColumn column, Set<Operation> operations) {
        return either(presence(column, operations), column, "t." + target.quote(column.name()));
    }

    private String either(Shapes.Condition present, TableColumn column, String otherwise) {
        String given = "s." + target.quote(column.name());
        return switch (present.share()) {
            case ALL -> given;
            case SOME -> "CASE WHEN " + present.sql() + " THEN " + given + " ELSE " + otherwise + " END";
            case NONE -> otherwise;
        };
    }

    private Shapes.Condition presence(TableColumn column, Set<Operation> operations) {
        int place = target.table().columns().indexOf(column);
        return shapes.test(operations, present -> present.get(place));
    }
}
