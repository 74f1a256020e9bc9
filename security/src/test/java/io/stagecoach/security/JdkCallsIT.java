package io.stagecoach.security;

import static io.stagecoach.security.Denials.assertDenied;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.net.httpserver.HttpServer;
import io.stagecoach.security.library.JdkCall;
import io.stagecoach.security.library.Route;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class JdkCallsIT {
    private static final TestLibrary LIBRARY = new TestLibrary("weather");
    private static HttpServer server;
    private static DatagramSocket receiver;

    @TempDir
    Path root;

    @BeforeAll
    static void startServers() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 1);
            exchange.getResponseBody().write('!');
            exchange.close();
        });
        server.start();
        receiver = new DatagramSocket(server.getAddress());
    }

    @AfterAll
    static void stopServers() {
        server.stop(0);
        receiver.close();
    }

    static Stream<JdkCall> everyCall() {
        return Stream.of(JdkCall.values()).filter(JdkCall::existsInThisJdk);
    }

    static Stream<Arguments> everyCallByEveryRoute() {
        return everyCall().flatMap(call -> Stream.of(Route.values()).map(route -> Arguments.of(call, route)));
    }

    @ParameterizedTest
    @MethodSource("everyCallByEveryRoute")
    void isAllowedWithItsGrantAndDeniedWithout(JdkCall call, Route route) throws Exception {
        perform(call, route, call.policyLine());

        assertThat(assertDenied(() -> perform(call, route, "")).library()).isEqualTo("weather");
    }

    @ParameterizedTest
    @MethodSource("everyCall")
    void addingThePrintedLinesAllowsTheCall(JdkCall call) {
        List<String> lines = new ArrayList<>();
        while (true) {
            Throwable failure = catchThrowable(() -> perform(call, Route.DIRECTLY, String.join("\n", lines)));
            if (failure == null) {
                return;
            }
            String line = assertDenied(() -> {
                        throw failure;
                    })
                    .policyLine();
            assertThat(lines).doesNotContain(line).hasSizeLessThan(3);
            lines.add(line);
        }
    }

    @ParameterizedTest
    @MethodSource("everyCall")
    void aGrantToReadAllowsNothingElse(JdkCall call) throws Exception {
        String read = JdkCall.READ_STRING.policyLine();
        if (call.policyLine().equals(read)) {
            perform(call, Route.DIRECTLY, read);
        } else {
            assertDenied(() -> perform(call, Route.DIRECTLY, read));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SOCKET_BY_NAME", "URL_CONNECTION", "HTTP_CLIENT", "HTTP_CLIENT_ASYNCHRONOUS"})
    void aGrantForAnotherPortIsNotEnough(JdkCall call) {
        String line = "permission java.net.SocketPermission \"feeds.example.test:443\", \"connect\";";

        assertThat(assertDenied(() -> perform(call, Route.DIRECTLY, line)).policyLine())
                .isEqualTo(line.replace("443", String.valueOf(port())));
    }

    @Test
    void aNameOnAnAddressCountsOnlyIfItLeadsThere() throws Exception {
        LIBRARY.grant(root, Map.of(), "permission java.net.SocketPermission \"*.example.test\", \"connect\";");

        LIBRARY.call("connectWithLabel", "feeds.example.test", port());
        assertDenied(() -> LIBRARY.call("connectWithLabel", "other.example.test", port()));
    }

    private static int port() {
        return server.getAddress().getPort();
    }

    private void perform(JdkCall call, Route route, String policyLines) throws Exception {
        Path folder = emptyFolder();
        Files.writeString(folder.resolve("old"), "text");
        new ZipOutputStream(Files.newOutputStream(folder.resolve("a.zip"))).close();
        LIBRARY.grant(root, Map.of("folder", folder.toString(), "port", String.valueOf(port())), policyLines);
        try (ServerSocketChannel local = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            local.bind(UnixDomainSocketAddress.of(folder.resolve("socket")));
            LIBRARY.call("perform", call.name(), route.name(), folder, port());
        }
    }

    private Path emptyFolder() throws IOException {
        Path folder = Files.createDirectories(root.resolve("data"));
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        return folder;
    }
}
