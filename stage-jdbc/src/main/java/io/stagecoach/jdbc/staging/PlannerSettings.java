package io.stagecoach.jdbc.staging;

import io.stagecoach.jdbc.dialect.Session;
import java.sql.SQLException;

/** Settings that suit the joins of many staged rows, for as long as those take. */
final class PlannerSettings {
    private static final int JOIN_KILOBYTES = 128 << 10;

    private PlannerSettings() {}

    /**
     * Sets them, and returns the statement that sets them back.
     *
     * @param probes whether the rows are one window of many, each of which should not read all of a growing table
     */
    static String adopt(Session session, StagedTable target, boolean probes) throws SQLException {
        boolean indexed = target.uniqueKey().isPresent();
        // Greenplum would join a few rows by reading all of a large table. PostgreSQL would spill its hash tables,
        // compile statements that only write, and sort wide rows to merge them.
        String wanted = target.cluster().isSpread()
                ? "WHEN 'enable_nestloop' THEN '" + indexed + "'"
                : "WHEN 'work_mem' THEN greatest(setting::int, " + JOIN_KILOBYTES + ")::text WHEN 'jit' THEN 'off'"
                        + " WHEN 'enable_mergejoin' THEN '" + !indexed + "' WHEN 'enable_hashjoin' THEN '"
                        + !(indexed && probes) + "'";
        return String.join(
                "",
                session.query(
                        "SELECT name, setting, pg_catalog.set_config(name, wanted, true) FROM (SELECT name, setting,"
                                + " CASE name " + wanted + " END AS wanted FROM pg_catalog.pg_settings) s"
                                + " WHERE wanted IS NOT NULL",
                        row -> "SET LOCAL " + row.getString(1) + " = " + row.getString(2) + ";"));
    }
}
