package io.stagecoach.greenplum.gpfdist;

import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * What would make a table come out otherwise by gpfdist than by COPY.
 *
 * @param triggered whether an insert runs a trigger, on the table or on a partition
 * @param numbered the columns whose default comes from a sequence
 */
record Obstacles(Table table, boolean triggered, List<String> numbered) {
    static Obstacles of(Session session, Table table) throws SQLException {
        String name = session.syntax().quote(table.name());
        Sql triggers = Sql.of(
                "WITH RECURSIVE tree (id) AS (SELECT ?::regclass::oid UNION ALL"
                        + " SELECT inhrelid FROM pg_catalog.pg_inherits, tree WHERE inhparent = id)"
                        + " SELECT 1 FROM pg_catalog.pg_trigger JOIN tree ON tgrelid = id"
                        + " WHERE NOT tgisinternal AND tgtype & 4 <> 0",
                name);
        // Version 6 has no identity columns, nor the attribute that marks them.
        Sql sequences = Sql.of(
                "SELECT attname FROM pg_catalog.pg_attribute a JOIN pg_catalog.pg_type t ON t.oid = atttypid"
                        + " LEFT JOIN pg_catalog.pg_attrdef ON adrelid = attrelid AND adnum = attnum"
                        + " WHERE attrelid = ?::regclass AND attnum > 0"
                        + " AND (COALESCE(pg_catalog.pg_get_expr(adbin, adrelid), typdefault) LIKE '%nextval(%'"
                        + " OR pg_catalog.row_to_json(a) ->> 'attidentity' <> '')",
                name);
        return new Obstacles(
                table,
                !session.query(triggers, row -> true).isEmpty(),
                session.query(sequences, row -> row.getString(1)));
    }

    /** Why the rows must go through the coordinator, if they must. */
    Optional<String> to(Rows rows) {
        if (triggered || table.has(Table.Trait.INSERT_ONLY)) {
            return Optional.of(triggered ? "it has a trigger" : "it is a view, or has rules or row security");
        }
        if (rows.hasAbsent() || rows.columns().isEmpty()) {
            return Optional.of("some take a default where others have a value, or they have no fields");
        }
        return numbered.stream()
                .filter(name -> rows.columns().stream()
                        .noneMatch(column -> column.name().equals(name)))
                .findFirst()
                .map(name -> "a sequence numbers \"" + name + "\" in their order");
    }
}
