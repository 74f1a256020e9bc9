package io.stagecoach.assembly;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Server;
import io.stagecoach.testservers.Servers;
import java.util.EnumSet;
import java.util.Set;

class MysqlFaultIT extends FaultSuite {
    @Override
    Server server() {
        return Servers.restartableMysql();
    }

    @Override
    Set<Fault> faults() {
        return EnumSet.allOf(Fault.class);
    }

    @Override
    Wire wire() {
        return new Wire.Mysql();
    }

    @Override
    String url(String address, Database database) {
        return "jdbc:mysql://" + address + "/" + database.name() + "?sslMode=disable&allowPublicKeyRetrieval=true";
    }

    @Override
    String createRole(String name, String secret) {
        return "create user " + name + " identified by '" + secret + "'";
    }

    @Override
    String dropRole(String name) {
        return "drop user if exists " + name;
    }

    @Override
    void confine(Database database, String name, String table) {
        database.execute("grant insert on " + table + " to " + name);
    }
}
