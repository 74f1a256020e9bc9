package io.stagecoach.security;

import java.net.InetAddress;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * Actions allowed on a host and a range of ports. Every grant allows looking its host up.
 *
 * @param host in lower case: a name, an address, {@code *} or {@code *.domain}
 */
record SocketGrant(String host, int firstPort, int lastPort, Set<SocketAccess.Action> actions) implements Grant {
    static final int HIGHEST_PORT = 65_535;

    /**
     * Reads {@code host}, {@code host:port} or {@code host:first-last}, where either end of a range may be left out.
     *
     * @throws IllegalArgumentException with the cause in an operator's terms
     */
    static SocketGrant parse(String target, Set<SocketAccess.Action> actions) {
        if (target.contains("/")) {
            throw new IllegalArgumentException(
                    "\"" + target + "\" is not a host and port, such as \"db.example.org:5432\"");
        }
        int hostEnd = target.startsWith("[") ? target.indexOf(']') + 1 : 0;
        int colon = target.indexOf(':', hostEnd);
        if (colon != target.lastIndexOf(':') && colon >= 0) {
            throw new IllegalArgumentException("write an IPv6 address in brackets, as in \"[::1]:5432\"");
        }
        String host = host(colon < 0 ? target : target.substring(0, colon));
        String ports = colon < 0 ? "*" : target.substring(colon + 1);
        if (ports.equals("*")) {
            return new SocketGrant(host, 0, HIGHEST_PORT, actions);
        }
        int dash = ports.indexOf('-');
        int first = dash == 0 ? 0 : port(dash < 0 ? ports : ports.substring(0, dash));
        int last = dash > 0 && dash == ports.length() - 1 ? HIGHEST_PORT : port(ports.substring(dash + 1));
        if (first > last) {
            throw new IllegalArgumentException("the port range " + ports + " ends before it starts");
        }
        return new SocketGrant(host, first, last, actions);
    }

    private static String host(String text) {
        if (text.startsWith("[") && text.endsWith("]")) {
            return text.substring(1, text.length() - 1).toLowerCase(Locale.ROOT);
        }
        if (text.lastIndexOf('*') > 0 || (text.startsWith("*") && !text.equals("*") && !text.startsWith("*."))) {
            throw new IllegalArgumentException(
                    "a star must be the whole host or its first part, as in \"*.example.org\"");
        }
        if (text.contains("[") || text.contains(" ")) {
            throw new IllegalArgumentException("\"" + text + "\" is not a host name or address");
        }
        return text.isEmpty() ? "localhost" : text.toLowerCase(Locale.ROOT);
    }

    private static int port(String text) {
        String problem = "\"" + text + "\" is not a port from 0 to " + HIGHEST_PORT;
        int port;
        try {
            port = Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(problem, e);
        }
        if (port < 0 || port > HIGHEST_PORT) {
            throw new IllegalArgumentException(problem);
        }
        return port;
    }

    @Override
    public boolean allows(Access access) {
        if (!(access instanceof SocketAccess socket)) {
            return false;
        }
        if (socket.action() == SocketAccess.Action.RESOLVE) {
            return coversHost(socket);
        }
        boolean covered = actions.contains(socket.action()) && firstPort <= socket.port() && socket.port() <= lastPort;
        // The port 0 asks the system for any free one, which old policy files allow with "1024-".
        boolean anyFreePort = socket.port() == 0 && firstPort <= 1024 && lastPort == HIGHEST_PORT;
        return socket.action() == SocketAccess.Action.LISTEN
                ? covered || (anyFreePort && actions.contains(socket.action()))
                : covered && coversHost(socket);
    }

    private boolean coversHost(SocketAccess socket) {
        String name = socket.host().toLowerCase(Locale.ROOT);
        if (host.equals("*") || host.equals(name)) {
            return true;
        }
        if (host.startsWith("*")) {
            return !HostNames.isAddress(name) && name.endsWith(host.substring(1));
        }
        InetAddress address = socket.address();
        return address != null && HostNames.leadsTo(host, address);
    }

    /** @param port negative for any */
    static SocketGrant toConnect(String host, int port) {
        return new SocketGrant(
                host.toLowerCase(Locale.ROOT),
                Math.max(0, port),
                port < 0 ? HIGHEST_PORT : port,
                Set.of(SocketAccess.Action.CONNECT));
    }

    @Override
    public String policyLine() {
        String ports = firstPort == lastPort
                ? ":" + firstPort
                : firstPort == 0 && lastPort == HIGHEST_PORT ? "" : ":" + firstPort + "-" + lastPort;
        StringJoiner words = new StringJoiner(",").setEmptyValue("resolve");
        for (SocketAccess.Action action : new TreeSet<>(actions)) {
            words.add(action.name().toLowerCase(Locale.ROOT));
        }
        String target = (host.indexOf(':') < 0 ? host : "[" + host + "]") + ports;
        return "permission java.net.SocketPermission " + PolicyTokenizer.quote(target) + ", \"" + words + "\";";
    }
}
