package io.stagecoach.security;

import io.stagecoach.security.SocketAccess.Action;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.UnknownHostException;
import java.util.List;

/** Decides on a library's use of the network. */
final class NetworkChecks {
    private static final int ECHO_PORT = 7;

    private static final List<String> SERVERS = List.of(
            "java.net.ServerSocket.",
            "sun.nio.ch.ServerSocketChannelImpl.",
            "sun.nio.ch.AsynchronousServerSocketChannelImpl.");
    private static final List<String> PROXY_SETTINGS =
            List.of("http.proxyHost", "https.proxyHost", "proxyHost", "socksProxyHost", "java.net.useSystemProxies");
    private static final List<String> REBINDING = List.of("sun.nio.ch.DatagramChannelImpl.disconnect");
    private static final List<String> OWN_LOOK_UPS =
            List.of("java.net.InetAddress.getLocalHost", "java.net.InetAddress.getHostFromNameService");

    /** The name that each address was found under, which stays valid after the name has moved to other addresses. */
    private final WeakIdentityMap<InetAddress, String> names = new WeakIdentityMap<>();

    void connect(Call call, InetAddress address, int port) {
        call.require(new SocketAccess(Action.CONNECT, trustedName(address), address, port));
    }

    void send(Call call, InetSocketAddress target) {
        connect(call, target.getAddress(), target.getPort());
    }

    void ping(Call call, InetAddress address) {
        connect(call, address, ECHO_PORT);
    }

    /** URL connections share one pool, so a library may be handed a socket that someone else connected. */
    void reuseConnection(Call call, URL url) {
        reach(call, url.getHost(), url.getPort() < 0 ? url.getDefaultPort() : url.getPort());
    }

    /** Whether the JVM's settings may name a proxy. */
    static boolean hasProxy() {
        for (String name : PROXY_SETTINGS) {
            if (System.getProperty(name) != null) {
                return true;
            }
        }
        return false;
    }

    /** Whoever may reach a host may do so through the proxies that the operator has set for it. */
    void useProxies(Call call, URI target, List<Proxy> proxies) {
        for (Proxy proxy : proxies) {
            if (proxy.address() instanceof InetSocketAddress address) {
                int usualPort = "https".equalsIgnoreCase(target.getScheme()) ? 443 : 80;
                reach(call, String.valueOf(target.getHost()), target.getPort() < 0 ? usualPort : target.getPort());
                for (Identity user : call.stages().isEmpty() ? List.of(call.library()) : call.stages()) {
                    user.add(SocketGrant.toConnect(address.getHostString(), address.getPort()));
                }
            }
        }
    }

    /** Judges a connection to a host whose name may be known to a proxy alone. */
    private void reach(Call call, String host, int port) {
        if (HostNames.isAddress(host) || isLocalhost(host)) {
            try {
                connect(call, InetAddress.getByName(host), port);
                return;
            } catch (UnknownHostException malformed) {
                // Judged as a name below.
            }
        }
        call.require(new SocketAccess(Action.CONNECT, host, null, port));
    }

    /** Clients bind too, to a free port, and are judged by where they connect. */
    void bind(Call call, int port) {
        if (port == 0 ? call.passesThrough(SERVERS) : !call.passesThrough(REBINDING)) {
            call.require(new SocketAccess(Action.LISTEN, "localhost", null, port));
        }
    }

    void lookUp(Call call, String host) {
        Access access = new SocketAccess(Action.RESOLVE, host, null, 0);
        if (!isLocalhost(host) && !call.allows(access) && !call.passesThrough(OWN_LOOK_UPS)) {
            call.refuse(access);
        }
    }

    void remember(InetAddress[] addresses, String host) {
        for (InetAddress address : addresses) {
            names.put(address, host);
        }
    }

    /** Anyone can label an address with any name, so a label counts only if a look-up confirms it. */
    private String trustedName(InetAddress address) {
        String found = names.get(address);
        if (found != null) {
            return found;
        }
        // Unlike getHostName, toString never starts a reverse look-up.
        String text = address.toString();
        String label = text.substring(0, text.lastIndexOf('/'));
        return !label.isEmpty() && HostNames.leadsTo(label, address) ? label : address.getHostAddress();
    }

    private static boolean isLocalhost(String host) {
        return host.equalsIgnoreCase("localhost");
    }
}
