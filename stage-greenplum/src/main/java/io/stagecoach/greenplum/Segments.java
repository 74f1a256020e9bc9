package io.stagecoach.greenplum;

import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.staging.Cluster;
import java.sql.SQLException;
import java.util.List;

/**
 * How one table lies on Greenplum's segments.
 *
 * @param distributedBy none for a table that is replicated or spread at random
 */
record Segments(SqlSyntax syntax, List<String> distributedBy, List<String> fixedPartitionColumns, boolean probesCheaply)
        implements Cluster {
    /** The version of PostgreSQL under Greenplum 6. */
    private static final int FIXED_PARTITIONS_VERSION = 9;

    static Segments of(Session session, Table table) throws SQLException {
        String name = session.syntax().quote(table.name());
        List<String> distributedBy = session.query(
                Sql.of(
                        "SELECT attname FROM (SELECT localoid, distkey,"
                                + " pg_catalog.generate_subscripts(distkey::int2[], 1) AS place"
                                + " FROM pg_catalog.gp_distribution_policy WHERE localoid = ?::regclass) p"
                                + " JOIN pg_catalog.pg_attribute ON attrelid = localoid AND attnum = distkey[place]"
                                + " ORDER BY place",
                        name),
                row -> row.getString(1));
        boolean fixed = session.connection().getMetaData().getDatabaseMajorVersion() == FIXED_PARTITIONS_VERSION;
        Sql partitionedBy = Sql.of(
                "SELECT DISTINCT attname FROM pg_catalog.pg_partition JOIN pg_catalog.pg_attribute"
                        + " ON attrelid = parrelid AND attnum = ANY (paratts::int2[]) WHERE parrelid = ?::regclass",
                name);
        Sql oneHeap = Sql.of(
                "SELECT NOT relhassubclass AND NOT EXISTS (SELECT 1 FROM pg_catalog.pg_appendonly WHERE relid = c.oid)"
                        + " FROM pg_catalog.pg_class c WHERE c.oid = ?::regclass",
                name);
        return new Segments(
                session.syntax(),
                distributedBy,
                fixed ? session.query(partitionedBy, row -> row.getString(1)) : List.of(),
                session.query(oneHeap, row -> row.getBoolean(1)).get(0));
    }

    @Override
    public boolean isSpread() {
        return true;
    }

    /** The server's default may be append-optimized tables, which are slow to delete from. */
    @Override
    public String temporaryOptions(String storage, List<String> columns) {
        return "WITH (appendonly = false) " + storage + " DISTRIBUTED "
                + (distributedBy.isEmpty() || !columns.containsAll(distributedBy)
                        ? "RANDOMLY"
                        : "BY (" + syntax.quoteAll(distributedBy) + ")");
    }
}
