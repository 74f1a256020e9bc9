package io.stagecoach.assembly;

import static io.stagecoach.assembly.ProbeStage.printing;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The JDK's HTTP clients in a library that has no entry in the policy. */
class HttpUnderGuardIT extends InstalledTestBase {
    private static final String STORE_PASSWORD = "changeit";
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;

    @BeforeEach
    void installClient() throws IOException {
        ProbeStage.install(installed, "probe", """
                URI url = config.url().get();
                url = argument.equals("stray") ? URI.create("http://other.example.test/") : url;
                if (argument.equals("classic")) {
                    return new String(url.toURL().openStream().readAllBytes());
                }
                HttpClient.Builder client = HttpClient.newBuilder();
                config.proxy().map(proxy -> proxy.split(":")).ifPresent(proxy ->
                        client.proxy(ProxySelector.of(new InetSocketAddress(proxy[0], Integer.parseInt(proxy[1])))));
                if (config.tls().isPresent()) {
                    var trust = javax.net.ssl.TrustManagerFactory.getInstance("PKIX");
                    trust.init(java.security.KeyStore.getInstance(
                            config.tls().get().trustStore().toFile(), "changeit".toCharArray()));
                    var tls = javax.net.ssl.SSLContext.getInstance("TLS");
                    tls.init(null, trust.getTrustManagers(), null);
                    client.sslContext(tls);
                }
                return client.build()
                        .sendAsync(HttpRequest.newBuilder(url).build(), HttpResponse.BodyHandlers.ofString())
                        .get()
                        .body();""");
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void aProxyServesTheHostsThatAStageMayReach(String jdk) throws Exception {
        int port = serve(HttpServer.create(ANY_PORT, 0));
        installed.write("hosts", "127.0.0.1 localhost\n");
        String names = "-Djdk.net.hosts.file=hosts";
        String feed = "probe, url: 'http://feeds.example.test/today'";
        installed.environment.putAll(Map.of("JAVA_HOME", jdk, "JAVA_OPTS", names));
        installed.run(printing(feed + ", proxy: '127.0.0.1:" + port + "'")).expect(0);

        installed.environment.put("JAVA_OPTS", names + " -Dhttp.proxyHost=127.0.0.1 -Dhttp.proxyPort=" + port);
        installed.run(printing(feed, feed + ", argument: classic")).expect(0);
        assertThat(installed.run(printing(feed + ", argument: stray")).expect(1).err())
                .contains("may not connect to other.example.test:80");

        assertThat(requests).isEqualTo(Collections.nCopies(3, "http://feeds.example.test/today"));
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void aPrivateAuthorityIsTrustedByAnOptionOrByTheJvmsSettings(String jdk) throws Exception {
        HttpsServer secure = HttpsServer.create(ANY_PORT, 0);
        secure.setHttpsConfigurator(new HttpsConfigurator(newIdentity(installed.work.resolve("ca.p12"))));
        String feed = "probe, url: 'https://127.0.0.1:" + serve(secure) + "/today'";
        installed.environment.put("JAVA_HOME", jdk);

        assertThat(installed
                        .run(printing(feed + ", tls: {trustStore: ca.p12}"))
                        .expect(0)
                        .out())
                .contains("fed");
        installed.environment.put(
                "JAVA_OPTS", "-Djavax.net.ssl.trustStore=ca.p12 -Djavax.net.ssl.trustStorePassword=" + STORE_PASSWORD);
        installed.run(printing(feed, feed + ", argument: classic")).expect(0);

        assertThat(requests).hasSize(3);
    }

    private int serve(HttpServer made) {
        server = made;
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().toString());
            exchange.sendResponseHeaders(200, 3);
            exchange.getResponseBody().write("fed".getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        return server.getAddress().getPort();
    }

    /** A key with a certificate that it signed itself, so that its store also serves as a trust store. */
    private static SSLContext newIdentity(Path store) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", store.toString()));
        Collections.addAll(command, "-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:127.0.0.1");
        Collections.addAll(command, "-storepass", STORE_PASSWORD);
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray()), STORE_PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }
}
