package io.stagecoach.jdbc.staging;

import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a table's {@link Constraints}, by queries that PostgreSQL 9.4 and Greenplum's planner take. */
record ConstraintReader(Session session, Table table) {
    private static final int PARTITION_VERSION = 10;
    private static final String FAMILY = "WITH RECURSIVE family AS (SELECT ?::regclass::oid AS member, true AS own"
            + " UNION ALL SELECT inhrelid, false FROM pg_catalog.pg_inherits JOIN family ON inhparent = member) ";

    Constraints read(Cluster cluster) throws SQLException {
        Map<String, Constraints.Attribute> attributes = attributes();
        List<Constraints.Unique> uniques = uniques();
        List<Constraints.Rule> rules = rules(cluster);
        boolean generates =
                table.columns().stream().anyMatch(column -> column.filling() == TableColumn.Filling.GENERATED);
        return query(
                        FAMILY + "SELECT c.relkind IN ('r', 'p')"
                                + " AND pg_catalog.has_database_privilege(pg_catalog.current_database(), 'TEMPORARY')"
                                + " AND NOT EXISTS (SELECT 1 FROM pg_catalog.pg_trigger JOIN family ON tgrelid = member"
                                + " WHERE NOT tgisinternal AND tgenabled <> 'D')"
                                + " AND NOT EXISTS (SELECT 1 FROM pg_catalog.pg_constraint k"
                                + " JOIN family ON k.conrelid = member LEFT JOIN pg_catalog.pg_constraint back"
                                + " ON back.conrelid = k.confrelid AND back.confrelid = k.conrelid"
                                + " WHERE k.contype = 'x' OR back.conrelid IS NOT NULL),"
                                + " pg_catalog.has_table_privilege(c.oid, 'SELECT'),"
                                + " EXISTS (SELECT 1 FROM pg_catalog.pg_index JOIN family ON indrelid = member"
                                + " WHERE indexprs IS NOT NULL OR indpred IS NOT NULL)"
                                + " OR EXISTS (SELECT 1 FROM pg_catalog.pg_attribute"
                                + " JOIN family ON attrelid = member AND own"
                                + " JOIN pg_catalog.pg_type t ON t.oid = atttypid WHERE typtype = 'd'),"
                                + " c.relhassubclass, c.relkind = 'p'"
                                + " FROM pg_catalog.pg_class c JOIN family ON c.oid = member AND own",
                        row -> new Constraints(
                                row.getBoolean(1) && !table.has(Table.Trait.INSERT_ONLY),
                                row.getBoolean(2),
                                row.getBoolean(3) || generates,
                                row.getBoolean(4),
                                !row.getBoolean(4) || row.getBoolean(5),
                                attributes,
                                uniques,
                                rules))
                .get(0);
    }

    private Map<String, Constraints.Attribute> attributes() throws SQLException {
        Map<String, Constraints.Attribute> attributes = new HashMap<>();
        query(
                "WITH RECURSIVE types AS (SELECT attrelid AS owner, attnum AS place, atttypid AS base, atttypmod AS size"
                        + " FROM pg_catalog.pg_attribute WHERE attrelid = ?::regclass AND attnum > 0"
                        + " UNION ALL SELECT owner, place, typbasetype, typtypmod FROM types"
                        + " JOIN pg_catalog.pg_type t ON t.oid = base AND typtype = 'd')"
                        + " SELECT a.attname, pg_catalog.format_type(base, size), pg_catalog.format_type(base, -1),"
                        + " COALESCE(' COLLATE ' || pg_catalog.quote_ident(n.nspname) || '.'"
                        + " || pg_catalog.quote_ident(l.collname), ''),"
                        + " COALESCE(pg_catalog.pg_get_expr(d.adbin, d.adrelid),"
                        + " pg_catalog.pg_get_expr(declared.typdefaultbin, 0), 'pg_catalog.nextval('"
                        + " || pg_catalog.quote_literal(pg_catalog.pg_get_serial_sequence(owner::regclass::text,"
                        + " a.attname)) || ')')"
                        + " FROM types JOIN pg_catalog.pg_type t ON t.oid = base AND t.typtype <> 'd'"
                        + " JOIN pg_catalog.pg_attribute a ON a.attrelid = owner AND a.attnum = place"
                        + " JOIN pg_catalog.pg_type declared ON declared.oid = a.atttypid"
                        + " LEFT JOIN pg_catalog.pg_attrdef d ON d.adrelid = owner AND d.adnum = place"
                        + " LEFT JOIN pg_catalog.pg_collation l ON l.oid = a.attcollation AND l.oid <> t.typcollation"
                        + " LEFT JOIN pg_catalog.pg_namespace n ON n.oid = l.collnamespace",
                row -> attributes.put(
                        row.getString(1),
                        new Constraints.Attribute(
                                row.getString(2), row.getString(3), row.getString(4), row.getString(5))));
        return attributes;
    }

    private List<Constraints.Unique> uniques() throws SQLException {
        Map<Long, Constraints.Unique> uniques = new LinkedHashMap<>();
        query(
                FAMILY + "SELECT indexrelid, c.relname, own, COALESCE(a.attname, ''),"
                        + " indpred IS NULL AND indimmediate AND indisvalid AND o.opcdefault"
                        + " AND indcollation[place] = a.attcollation"
                        + " FROM (SELECT i.*, own, pg_catalog.generate_subscripts(indclass::oid[], 1) AS place"
                        + " FROM pg_catalog.pg_index i JOIN family ON indrelid = member WHERE indisunique) i"
                        + " JOIN pg_catalog.pg_class c ON c.oid = indexrelid"
                        + " JOIN pg_catalog.pg_opclass o ON o.oid = indclass[place]"
                        + " LEFT JOIN pg_catalog.pg_attribute a ON a.attrelid = indrelid AND a.attnum = indkey[place]"
                        + " ORDER BY own DESC, indisprimary DESC, indexrelid, place",
                row -> uniques.merge(
                        row.getLong(1),
                        new Constraints.Unique(
                                row.getString(2), row.getBoolean(3), row.getBoolean(5), List.of(row.getString(4))),
                        (known, more) -> new Constraints.Unique(
                                known.name(),
                                known.own(),
                                known.plain() && more.plain(),
                                both(known.columns(), more.columns()))));
        return List.copyOf(uniques.values());
    }

    /** In the order in which the server tries them. */
    private List<Constraints.Rule> rules(Cluster cluster) throws SQLException {
        String certainKey =
                cluster.isSpread() || session.connection().getMetaData().getDatabaseMajorVersion() < PARTITION_VERSION
                        ? "false"
                        : "convalidated AND NOT condeferrable AND idle.tgconstraint IS NULL"
                                + " AND NOT p.relispartition AND NOT p.relrowsecurity"
                                + " AND pg_catalog.has_table_privilege(confrelid, 'SELECT')"
                                + " AND pg_catalog.has_schema_privilege(p.relnamespace, 'USAGE')"
                                + " AND pg_catalog.current_setting('session_replication_role') <> 'replica'";
        Map<Long, Constraints.Rule> rules = new LinkedHashMap<>();
        query(
                FAMILY + "SELECT k.id, conname, COALESCE(a.attname, ''), pg_catalog.pg_get_expr(conbin, conrelid),"
                        + " confrelid::regclass::text, COALESCE(p.relname, ''), COALESCE(pa.attname, ''),"
                        + " own AND CASE contype WHEN 'c' THEN NOT connoinherit ELSE " + certainKey + " END"
                        + " FROM (SELECT k.oid AS id, k.*, own, pg_catalog.generate_subscripts(conkey, 1) AS place"
                        + " FROM pg_catalog.pg_constraint k JOIN family ON conrelid = member"
                        + " WHERE contype IN ('c', 'f')) k"
                        + " LEFT JOIN pg_catalog.pg_attribute a ON a.attrelid = conrelid AND a.attnum = conkey[place]"
                        + " LEFT JOIN pg_catalog.pg_class p ON p.oid = confrelid"
                        + " LEFT JOIN pg_catalog.pg_attribute pa"
                        + " ON pa.attrelid = confrelid AND pa.attnum = confkey[place]"
                        + " LEFT JOIN (SELECT DISTINCT tgconstraint FROM pg_catalog.pg_trigger WHERE tgenabled <> 'O')"
                        + " idle ON idle.tgconstraint = k.id ORDER BY contype, conname, k.id, place",
                row -> rules.merge(
                        row.getLong(1),
                        new Constraints.Rule(
                                row.getString(2),
                                row.getBoolean(8),
                                List.of(row.getString(3)),
                                row.getString(4),
                                row.getString(5),
                                row.getString(6),
                                List.of(row.getString(7))),
                        (known, more) -> new Constraints.Rule(
                                known.name(),
                                known.certain(),
                                both(known.columns(), more.columns()),
                                known.check(),
                                known.parent(),
                                known.parentName(),
                                both(known.parentColumns(), more.parentColumns()))));
        return List.copyOf(rules.values());
    }

    private static List<String> both(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private <T> List<T> query(String sql, Session.RowMapper<T> mapper) throws SQLException {
        return session.query(Sql.of(sql, session.syntax().quote(table.name())), mapper);
    }
}
