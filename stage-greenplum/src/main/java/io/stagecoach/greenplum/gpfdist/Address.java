package io.stagecoach.greenplum.gpfdist;

import io.stagecoach.api.StageException;
import java.io.IOException;
import java.net.BindException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A host and the ports to choose from.
 *
 * @param host a name, or an address as a URL spells it; it holds nothing that SQL would take for a quote
 * @param firstPort 0 for any
 */
record Address(String host, int firstPort, int lastPort) {
    private static final Pattern FORM =
            Pattern.compile("(\\[[0-9a-fA-F:.]{2,45}]|[\\w.-]{1,99})(?::(\\d{1,5})(?:-(\\d{1,5}))?)?");
    private static final int HIGHEST_PORT = 65_535;

    /** Every segment connects at the same moment. */
    private static final int BACKLOG = 1024;

    static Address parse(String text, String option) {
        Matcher parts = FORM.matcher(text);
        if (parts.matches()) {
            int first = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
            int last = parts.group(3) == null ? first : Integer.parseInt(parts.group(3));
            if (last <= HIGHEST_PORT && (first == last || (0 < first && first < last && option.equals("listen")))) {
                return new Address(parts.group(1), first, last);
            }
        }
        throw new StageException(
                        "bad-address",
                        "\"" + text + "\" is not an address such as etl1"
                                + (option.equals("listen") ? ", 10.0.0.5:8080-8089" : "") + " or [fd00::5]:8080")
                .atOption(option);
    }

    /** The address that a socket is bound to, in numbers, so that the segments need no name service. */
    static Address of(ServerSocket socket) {
        InetAddress bound = socket.getInetAddress();
        String host = bound instanceof Inet6Address ? "[" + bound.getHostAddress() + "]" : bound.getHostAddress();
        return new Address(host, socket.getLocalPort(), socket.getLocalPort());
    }

    /** This address, with another's port if it has none. */
    Address orPortOf(Address other) {
        return firstPort == 0 ? new Address(host, other.firstPort, other.lastPort) : this;
    }

    /** Listens on the first of the ports that is free. */
    ServerSocket bind() throws IOException {
        InetAddress address = InetAddress.getByName(host);
        for (int port = firstPort; ; port++) {
            ServerSocket socket = new ServerSocket();
            try {
                socket.bind(new InetSocketAddress(address, port), BACKLOG);
                return socket;
            } catch (BindException e) {
                if (port == lastPort) {
                    throw e;
                }
            } finally {
                if (!socket.isBound()) {
                    socket.close();
                }
            }
        }
    }

    @Override
    public String toString() {
        return host + (firstPort == 0 ? "" : ":" + firstPort) + (firstPort == lastPort ? "" : "-" + lastPort);
    }
}
