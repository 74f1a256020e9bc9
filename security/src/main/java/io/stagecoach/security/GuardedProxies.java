package io.stagecoach.security;

import java.io.IOException;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;

/** The JVM's choice of proxies, made only for hosts that the caller may reach. */
final class GuardedProxies extends ProxySelector {
    private final ProxySelector settings;
    private final Dispatcher check;

    private GuardedProxies(ProxySelector settings, Dispatcher check) {
        this.settings = settings;
        this.check = check;
    }

    static void install(Dispatcher check) {
        ProxySelector settings = ProxySelector.getDefault();
        if (settings != null) {
            ProxySelector.setDefault(new GuardedProxies(settings, check));
        }
    }

    @Override
    @SuppressWarnings("ReturnValueIgnored") // This check throws, and replaces nothing.
    public List<Proxy> select(URI target) {
        List<Proxy> proxies = settings.select(target);
        check.apply(target, proxies);
        return proxies;
    }

    @Override
    public void connectFailed(URI target, SocketAddress proxy, IOException failure) {
        settings.connectFailed(target, proxy, failure);
    }
}
