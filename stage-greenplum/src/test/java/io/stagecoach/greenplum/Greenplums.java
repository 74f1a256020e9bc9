package io.stagecoach.greenplum;

import io.stagecoach.jdbc.TestDatabase;
import io.stagecoach.testservers.Servers;
import java.util.Map;

/** Databases on the Greenplum that the environment names. Without one, the test is skipped. */
final class Greenplums {
    /** This machine, as the segments reach it. */
    static final String HOST = System.getenv().getOrDefault("STAGECOACH_TEST_GPFDIST_HOST", "127.0.0.1");

    private Greenplums() {}

    /** One whose targets have {@code load: gpfdist}. */
    static TestDatabase loadedByGpfdist() {
        return TestDatabase.on(Servers.greenplum()).with(Map.of(), Map.of("load", "gpfdist", "listen", HOST));
    }

    static String withExternalTables(TestDatabase db, String role) {
        db.execute("ALTER ROLE " + role + " CREATEEXTTABLE (type = 'readable', protocol = 'gpfdist')");
        return role;
    }

    static boolean isVersion6(TestDatabase db) {
        return db.rows("SELECT version()").get(0).contains("Greenplum Database 6");
    }
}
