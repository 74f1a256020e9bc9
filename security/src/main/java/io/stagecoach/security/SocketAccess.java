package io.stagecoach.security;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * A use of the network.
 *
 * @param host a name that is known to lead to the address, or else the address as text
 * @param address null while the name has not been looked up
 */
record SocketAccess(Action action, String host, @Nullable InetAddress address, int port) implements Access {
    /** What can be done on the network. */
    enum Action {
        CONNECT,
        LISTEN,
        RESOLVE
    }

    @Override
    public String describe() {
        return switch (action) {
            case CONNECT -> "connect to " + hostInPolicy() + ":" + port;
            case LISTEN -> port == 0 ? "listen on a free port" : "listen on port " + port;
            case RESOLVE -> "look up " + host;
        };
    }

    @Override
    public String policyLine() {
        // A look-up is nearly always the first step of a connection, whose port is not known yet.
        String rest = switch (action) {
            case CONNECT -> PolicyTokenizer.quote(hostInPolicy() + ":" + port) + ", \"connect\"";
            case LISTEN -> "\"localhost:" + port + "\", \"listen\"";
            case RESOLVE -> PolicyTokenizer.quote(hostInPolicy()) + ", \"connect,resolve\"";
        };
        return "permission java.net.SocketPermission " + rest + ";";
    }

    private String hostInPolicy() {
        return host.indexOf(':') < 0 ? host : "[" + host + "]";
    }
}
