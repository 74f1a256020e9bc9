package io.stagecoach.security;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/** Relates host names to addresses, by forward look-ups only. */
final class HostNames {
    private HostNames() {}

    /** Whether the text is written as an address, so that using it needs no look-up. */
    static boolean isAddress(String host) {
        if (host.indexOf(':') >= 0) {
            return true;
        }
        for (int i = 0; i < host.length(); i++) {
            char c = host.charAt(i);
            if (c != '.' && (c < '0' || c > '9')) {
                return false;
            }
        }
        return true;
    }

    static boolean leadsTo(String host, InetAddress address) {
        if (host.equals("localhost") && address.isLoopbackAddress()) {
            return true;
        }
        try {
            return List.of(InetAddress.getAllByName(host)).contains(address);
        } catch (UnknownHostException e) {
            return false;
        }
    }
}
