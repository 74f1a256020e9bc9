package io.stagecoach.server.http;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.ssl.X509;
import org.jspecify.annotations.Nullable;

/** Where the server listens, and with which certificate. */
public final class Listener {
    private final String host;
    private final int port;
    private final InetAddress address;
    private final List<X509> certificates = new ArrayList<>();
    private final SslContextFactory.@Nullable Server tls;

    /**
     * @param keystore a PKCS #12 file with a key and its certificate; null for plain HTTP
     * @throws IllegalArgumentException if they can't be used, or would send the token over a network in the clear
     */
    public Listener(String host, int port, @Nullable Path keystore, String password) {
        this.host = host.toLowerCase(Locale.ROOT).replaceAll("^\\[|]$", "");
        this.port = port;
        try {
            this.address = InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("There is no host \"" + host + "\" to listen on.", e);
        }
        if (keystore == null && !isLocal()) {
            throw new IllegalArgumentException("Listening on " + host
                    + " needs TLS. Give --keystore a PKCS #12 file with a key and its certificate.");
        }
        this.tls = keystore == null ? null : tlsOf(keystore, password);
    }

    private SslContextFactory.Server tlsOf(Path file, String password) {
        SslContextFactory.Server factory = new SslContextFactory.Server();
        try {
            KeyStore keys = KeyStore.getInstance(file.toFile(), password.toCharArray());
            for (String alias : Collections.list(keys.aliases())) {
                if (keys.isKeyEntry(alias) && keys.getCertificate(alias) instanceof X509Certificate certificate) {
                    certificates.add(new X509(alias, certificate));
                }
            }
            factory.setKeyStore(keys);
            factory.setKeyStorePassword(password);
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalArgumentException(
                    "Can't open " + file + ": " + e.getMessage()
                            + ". Its password comes from STAGECOACH_KEYSTORE_PASSWORD.",
                    e);
        }
        if (certificates.isEmpty()) {
            throw new IllegalArgumentException(
                    file + " holds no key with a certificate, or STAGECOACH_KEYSTORE_PASSWORD is not set.");
        }
        return factory;
    }

    public boolean isLocal() {
        return address.isLoopbackAddress();
    }

    public boolean answersTo(String name) {
        return name.equals(inUrl()) || certificates.stream().anyMatch(certificate -> certificate.matches(name));
    }

    private String inUrl() {
        return address.isAnyLocalAddress() ? "localhost" : host.contains(":") ? "[" + host + "]" : host;
    }

    String url(int boundPort) {
        return (tls == null ? "http" : "https") + "://" + inUrl() + ":" + boundPort + "/";
    }

    ServerConnector connector(org.eclipse.jetty.server.Server server, HttpConfiguration http) {
        http.setSendServerVersion(false);
        if (tls != null) {
            // The doorman checks the host's name.
            http.addCustomizer(new SecureRequestCustomizer(false));
        }
        ServerConnector connector = new ServerConnector(server, tls, new HttpConnectionFactory(http));
        connector.setHost(address.getHostAddress());
        connector.setPort(port);
        return connector;
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
