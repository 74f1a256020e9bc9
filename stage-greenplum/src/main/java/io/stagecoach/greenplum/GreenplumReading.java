package io.stagecoach.greenplum;

import io.stagecoach.api.Context;
import io.stagecoach.greenplum.retrieve.SegmentReading;
import io.stagecoach.jdbc.dialect.DirectReading;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.postgres.PostgresReading;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Reading from Greenplum. */
final class GreenplumReading extends PostgresReading {
    private static final int POSTGRES_OF_GREENPLUM_7 = 12;
    private static final Pattern FAULTY_SNAPSHOTS =
            Pattern.compile("Greenplum Database (?:[45]|6\\.(?:1?\\d|2[01]))\\.");

    GreenplumReading(Session session) {
        super(session);
    }

    /** Version 6 files external tables among the ordinary ones. */
    @Override
    protected String isBaseTable() throws SQLException {
        return version() < POSTGRES_OF_GREENPLUM_7 ? "c.relkind = 'r' AND c.relstorage <> 'x'" : super.isBaseTable();
    }

    /** Up to version 6.21, an imported snapshot is not the same on the segments. */
    @Override
    public Snapshots snapshots() throws SQLException {
        String version = session.query(Sql.of("SELECT pg_catalog.version()"), row -> row.getString(1))
                .get(0);
        return FAULTY_SNAPSHOTS.matcher(version).find() ? Snapshots.PRIVATE : Snapshots.SHARED;
    }

    @Override
    protected String onCoordinator() {
        return " AND l.gp_segment_id = -1";
    }

    /**
     * One split a segment, each of which is sent to that segment alone. A replicated table is whole on every segment,
     * and an external partition's rows come through any.
     */
    @Override
    public List<String> storageSplits(TableName table, int wanted) throws SQLException {
        String name = session.syntax().quote(table);
        long segments = count(Sql.of(
                "SELECT count(*) FROM pg_catalog.gp_segment_configuration WHERE role = 'p' AND content >= 0"
                        + " AND pg_catalog.has_table_privilege(?, 'SELECT')"
                        + " AND EXISTS (SELECT 1 FROM pg_catalog.gp_distribution_policy JOIN pg_catalog.pg_class c"
                        + " ON c.oid = localoid WHERE localoid = ?::regclass AND policytype = 'p' AND " + isBaseTable()
                        + " AND NOT (c.relhassubclass AND EXISTS (SELECT 1 FROM pg_catalog.pg_inherits"
                        + " JOIN pg_catalog.pg_class c ON c.oid = inhrelid WHERE c.relkind NOT IN ('i', 'I') AND NOT ("
                        + isBaseTable() + "))))",
                name,
                name));
        return LongStream.range(0, segments)
                .mapToObj(segment -> "gp_segment_id = " + segment)
                .toList();
    }

    @Override
    public Optional<DirectReading> direct(Context context) throws SQLException {
        return version() < POSTGRES_OF_GREENPLUM_7
                ? Optional.empty()
                : Optional.of(new SegmentReading(session, context));
    }

    /** Every segment would scan or sort for every range. */
    @Override
    public boolean readsKeyRangesCheaply() {
        return false;
    }
}
