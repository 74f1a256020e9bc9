package io.stagecoach.assembly;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Server;
import io.stagecoach.testservers.Servers;
import java.util.EnumSet;
import java.util.Set;

class PostgresFaultIT extends FaultSuite {
    @Override
    Server server() {
        return Servers.restartablePostgres();
    }

    @Override
    Set<Fault> faults() {
        return EnumSet.allOf(Fault.class);
    }

    @Override
    Wire wire() {
        return new Wire.Postgres();
    }

    @Override
    String url(String address, Database database) {
        return "jdbc:postgresql://" + address + "/" + database.name() + "?sslmode=disable&gssEncMode=disable";
    }

    @Override
    String createRole(String name, String secret) {
        return "create role " + name + " login password '" + secret + "'";
    }

    @Override
    String dropRole(String name) {
        return "drop role if exists " + name;
    }

    @Override
    void confine(Database database, String name, String table) {
        database.execute(
                "revoke create on schema public from public",
                "revoke temporary on database " + database.name() + " from public",
                "grant insert on " + table + " to " + name);
    }
}
