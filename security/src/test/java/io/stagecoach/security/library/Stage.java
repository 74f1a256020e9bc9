package io.stagecoach.security.library;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.logging.Logger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import javax.xml.parsers.DocumentBuilderFactory;

/** The library's entry points, which tests call by name. */
public final class Stage {
    private Stage() {}

    public static Object perform(String call, String route, Path folder, int port) throws Exception {
        return Route.valueOf(route).run(() -> {
            JdkCall.valueOf(call).action.run(new Site(folder, port));
            return call;
        });
    }

    public static Object deleteByReference(String route, File file) throws Exception {
        return Route.valueOf(route).run(file::delete);
    }

    public static Object callBack(String route, Callable<Object> host) throws Exception {
        return Route.valueOf(route).run(host);
    }

    public static String read(Path file) throws IOException {
        return Files.readString(file);
    }

    public static void write(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, "text");
    }

    public static List<Boolean> probe(Path file) {
        return List.of(
                file.toFile().exists(),
                file.toFile().isFile(),
                file.toFile().canRead(),
                Files.exists(file),
                Files.exists(file, LinkOption.NOFOLLOW_LINKS),
                Files.isRegularFile(file),
                Files.isReadable(file),
                !Files.notExists(file));
    }

    public static List<Map<String, String>> environment() {
        return List.of(System.getenv(), new ProcessBuilder().environment());
    }

    public static String variable(String name) {
        return System.getenv(name);
    }

    public static void connectWithLabel(String label, int port) throws IOException {
        new Socket(InetAddress.getByAddress(label, new byte[] {127, 0, 0, 1}), port).close();
    }

    public static void exit(int status) {
        System.exit(status);
    }

    public static void halt(int status) {
        Runtime.getRuntime().halt(status);
    }

    public static boolean end(ProcessHandle process) {
        return process.destroy();
    }

    public static ClassLoader newLoader() {
        URL classes = Stage.class.getProtectionDomain().getCodeSource().getLocation();
        return new URLClassLoader(new URL[] {classes}, ClassLoader.getPlatformClassLoader());
    }

    public static int query(String url) throws Exception {
        for (Driver driver : ServiceLoader.load(Driver.class, Stage.class.getClassLoader())) {
            Class.forName(driver.getClass().getName());
        }
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("select 6 * 7")) {
            rows.next();
            return rows.getInt(1);
        }
    }

    /** Returns the number of certificate authorities that the JDK trusts. */
    public static int useTheJdk() throws Exception {
        try (InputStream resource = Stage.class.getResourceAsStream("Stage.class")) {
            resource.readAllBytes();
        }
        Logger.getLogger("weather")
                .fine(List.of(
                                ZonedDateTime.now(ZoneId.of("Asia/Tokyo")),
                                TimeZone.getDefault(),
                                UUID.randomUUID(),
                                SecureRandom.getInstanceStrong().nextInt(),
                                SecureRandom.getInstance("DRBG").nextInt(),
                                Charset.forName("GBK"),
                                String.format(Locale.GERMANY, "%,d", 1000),
                                String.valueOf(Files.probeContentType(Path.of("a.csv"))),
                                DocumentBuilderFactory.newInstance().newDocumentBuilder(),
                                SSLContext.getDefault().createSSLEngine())
                        .toString());
        Files.readAllBytes(
                Path.of(System.getProperty("java.home"), "lib/security/cacerts").toRealPath());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init((KeyStore) null);
        return ((X509TrustManager) trust.getTrustManagers()[0]).getAcceptedIssuers().length;
    }
}
