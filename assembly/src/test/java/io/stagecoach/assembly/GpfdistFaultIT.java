package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Database;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** With {@code load: gpfdist}, for segments on this machine. Their connections are dropped with the coordinator's. */
class GpfdistFaultIT extends GreenplumFaultIT {
    @Override
    String targetOptions(FaultyNetwork network) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return ", load: gpfdist, listen: '%s:%d', advertise: '%s'"
                    .formatted(
                            free.getInetAddress().getHostAddress(),
                            free.getLocalPort(),
                            network.relaySegments(free.getLocalPort()));
        }
    }

    @Override
    void confine(Database database, String name, String table) {
        super.confine(database, name, table);
        database.execute(
                "grant temporary on database " + database.name() + " to " + name,
                "alter role " + name + " createexttable (type = 'readable', protocol = 'gpfdist')");
    }

    @Override
    void checkLeftovers(Database database) {
        assertThat(database.rows(SegmentsIT.EXTERNAL_TABLES)).isEmpty();
    }
}
