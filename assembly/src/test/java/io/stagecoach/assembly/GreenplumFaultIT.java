package io.stagecoach.assembly;

import io.stagecoach.testservers.Server;
import io.stagecoach.testservers.Servers;
import java.util.EnumSet;
import java.util.Set;

/** The cluster is not the test's own, so it is never restarted. */
class GreenplumFaultIT extends PostgresFaultIT {
    @Override
    Server server() {
        return Servers.greenplum();
    }

    @Override
    Set<Fault> faults() {
        return EnumSet.complementOf(EnumSet.of(Fault.SERVER_RESTART, Fault.SERVER_CRASH));
    }
}
