package io.stagecoach.jdbc.staging;

import io.stagecoach.jdbc.dialect.Session;
import java.sql.SQLException;
import java.util.Map;
import java.util.StringJoiner;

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
        Map<String, String> settings = target.cluster().isSpread()
                ? forSegments(indexed, target.cluster().probesCheaply(), probes)
                : forOneServer(indexed, probes);
        StringJoiner wanted = new StringJoiner(" ");
        settings.forEach((name, value) -> wanted.add("WHEN '" + name + "' THEN (" + value + ")::text"));
        return String.join(
                "",
                session.query(
                        "SELECT name, setting, pg_catalog.set_config(name, wanted, true) FROM (SELECT name, setting,"
                                + " CASE name " + wanted + " END AS wanted FROM pg_catalog.pg_settings) s"
                                + " WHERE wanted IS NOT NULL",
                        row -> "SET LOCAL " + row.getString(1) + " = " + row.getString(2) + ";"));
    }

    /** PostgreSQL would spill its hash tables, compile statements that only write, and sort wide rows to merge them. */
    private static Map<String, String> forOneServer(boolean indexed, boolean probes) {
        return Map.of(
                "work_mem",
                "greatest(setting::int, " + JOIN_KILOBYTES + ")",
                "jit",
                "false",
                "enable_mergejoin",
                Boolean.toString(!indexed),
                "enable_hashjoin",
                Boolean.toString(!(indexed && probes)));
    }

    /** Greenplum would join a few rows by reading all of a large table, and does not see a table grow. */
    private static Map<String, String> forSegments(boolean indexed, boolean cheaply, boolean probes) {
        if (!indexed || !cheaply) {
            return Map.of("enable_nestloop", Boolean.toString(indexed));
        }
        return Map.of(
                "enable_nestloop",
                "true",
                "random_page_cost",
                "1",
                "enable_hashjoin",
                Boolean.toString(!probes),
                "enable_seqscan",
                Boolean.toString(!probes));
    }
}
