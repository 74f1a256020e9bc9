package io.stagecoach.benchmarks;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Durability;
import io.stagecoach.testservers.Server;
import io.stagecoach.testservers.Servers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scratch databases of one benchmark, on the environment's servers or on private ones that end with the JVM. */
final class Databases implements AutoCloseable {
    static final String GREENPLUM_URL = "STAGECOACH_TEST_GREENPLUM_URL";

    private final Installations installations;
    private final @Nullable Database greenplum;
    private @Nullable Server postgresqlServer;
    private @Nullable Database postgresql;
    private @Nullable Database mysql;

    Databases(Installations installations, boolean intoGreenplum) {
        this.installations = installations;
        this.greenplum = intoGreenplum ? Servers.greenplum().newDatabase() : null;
    }

    Database postgresql() {
        if (postgresql == null) {
            postgresql = newPostgresql();
        }
        return postgresql;
    }

    /** A further database on the same server, which the caller closes. */
    Database newPostgresql() {
        if (postgresqlServer == null) {
            boolean named =
                    installations.variable("STAGECOACH_TEST_POSTGRES_URL").isPresent();
            postgresqlServer = named ? Servers.postgres() : Servers.startPostgres(Durability.DEFAULT);
        }
        return postgresqlServer.newDatabase();
    }

    Database mysql() {
        if (mysql == null) {
            boolean named = installations.variable("STAGECOACH_TEST_MYSQL_URL").isPresent();
            mysql = (named ? Servers.mysql() : Servers.startMysql(Durability.DEFAULT)).newDatabase();
        }
        return mysql;
    }

    Database target() {
        return greenplum == null ? postgresql() : greenplum;
    }

    boolean targetIsGreenplum() {
        return greenplum != null;
    }

    /** Names the servers that were used. */
    List<String> versions() {
        List<String> versions = new ArrayList<>();
        versions.add("PostgreSQL " + postgresql().value("SELECT split_part(version(), ' ', 2)"));
        if (mysql != null) {
            versions.add("MySQL " + mysql.value("SELECT version()"));
        }
        if (greenplum != null) {
            versions.add("into " + greenplum.value("SELECT substring(version() FROM 'Greenplum Database [0-9.]+')"));
        }
        return versions;
    }

    @Override
    public void close() {
        for (Database database : new @Nullable Database[] {greenplum, mysql, postgresql}) {
            if (database != null) {
                database.close();
            }
        }
    }
}
