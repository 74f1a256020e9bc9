package io.stagecoach.benchmarks;

import io.stagecoach.testservers.Database;

/** A table and the way to reach it, as job templates see it. */
record Table(Database database, String name) {
    /** The JDBC URL without its scheme or options. */
    String address() {
        return database.host() + ":" + database.port() + "/" + database.name();
    }

    /** The address with credentials as pgloader reads them: it escapes a separator by doubling it. */
    String login() {
        String password =
                database.password().isEmpty() ? "" : ":" + database.password().replace("@", "@@");
        return database.user().replace("@", "@@").replace(":", "::") + password + "@" + address();
    }
}
