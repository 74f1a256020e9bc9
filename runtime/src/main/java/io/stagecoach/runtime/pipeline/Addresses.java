package io.stagecoach.runtime.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.security.Grants;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The servers and files that a value names, if the whole of it is a URL, a JDBC URL, or a list of URLs or of
 * {@code host:port}. Any other text names nothing.
 */
public final class Addresses {
    private static final int ANY_PORT = -1;
    private static final int NO_PORT = -2;
    private static final int HIGHEST_PORT = 65_535;
    private static final String USUAL_PORTS = " postgresql=5432 pgsql=5432 postgres=5432 pivotal=5432 mysql=3306"
            + " mariadb=3306 sqlserver=1433 jtds=1433 oracle=1521 db2=50000 h2=9092 derby=1527 hsqldb=9001"
            + " redshift=5439 vertica=5433 clickhouse=8123 hive2=10000 firebirdsql=3050 snowflake=443 http=80 https=443"
            + " ws=80 wss=443 ssh=22 sftp=22 redis=6379 mongodb=27017 amqp=5672 amqps=5671 mqtt=1883 ldap=389"
            + " ldaps=636 ";
    private static final List<String> FILE_DATABASES = List.of("sqlite", "h2", "duckdb");
    private static final List<String> CREDENTIAL_FILES = List.of(
            "cert", "certificate", "certificates", "key", "keystore", "truststore", "keytab", "sslca", "credentials");

    final List<Server> servers = new ArrayList<>();

    /** Databases, certificates and local sockets. */
    final Map<Path, Grants.Use> files = new LinkedHashMap<>();

    /** What a {@code file:} URL names. */
    @Nullable
    Path document;

    /** @param port negative for any */
    record Server(String host, int port) {}

    private Addresses() {}

    static Addresses in(String value) {
        Addresses found = new Addresses();
        String text = value.strip();
        try {
            if (text.startsWith("jdbc:")) {
                found.readJdbc(text.substring("jdbc:".length()));
            } else if (text.startsWith("file:/")) {
                found.document = fileOf(text);
            } else if (!found.readList(text)) {
                found.servers.clear();
            }
        } catch (IllegalArgumentException malformed) {
            // The rest names nothing, and the stage that reads it says why.
        }
        return found;
    }

    /** The hosts that a stage may connect to for having this value in an option. */
    public static List<String> hostsIn(String value) {
        return in(value).servers.stream().map(Server::host).toList();
    }

    /** Whether an option or setting of this name is for a certificate, a key or a store of them. */
    static boolean isCredentialFile(String name) {
        String stem = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        for (String ending : List.of("file", "path", "url")) {
            stem = stem.endsWith(ending) ? stem.substring(0, stem.length() - ending.length()) : stem;
        }
        for (String ending : CREDENTIAL_FILES) {
            if (stem.endsWith(ending)) {
                return true;
            }
        }
        return stem.equals("ca") || stem.equals("tlsca");
    }

    private boolean readList(String text) {
        int port = NO_PORT;
        boolean inPath = false;
        for (String part : text.split(",", -1)) {
            String item = part.strip();
            if (item.isEmpty()) {
                continue;
            }
            int scheme = item.indexOf("://");
            if (scheme > 0 && consistsOf(item.substring(0, scheme), "+-._")) {
                port = usualPort(item.substring(0, scheme));
                item = item.substring(scheme + 3);
            } else if (inPath) {
                // This comma was part of a path or query.
                continue;
            }
            String authority = before(item, port == NO_PORT ? "" : "/?#");
            if (!addServer(authority.substring(port == NO_PORT ? 0 : authority.lastIndexOf('@') + 1), port)) {
                return false;
            }
            inPath = authority.length() < item.length();
        }
        return true;
    }

    private void readJdbc(String url) {
        String product = before(url, ":").toLowerCase(Locale.ROOT);
        String rest = url.substring(Math.min(url.length(), product.length() + 1));
        if (FILE_DATABASES.contains(product) && !rest.startsWith("tcp:") && !rest.startsWith("ssl:")) {
            readFileDatabase(product, before(rest, product.equals("h2") ? ";" : "?"));
            return;
        }
        String place = before(rest, "?;");
        Map<String, String> settings = settings(rest.substring(place.length()), rest.startsWith("?", place.length()));
        int port = settings.containsKey("instancename") || place.contains("\\") ? ANY_PORT : usualPort(product);
        String portSetting = settings.getOrDefault("port", settings.getOrDefault("portnumber", ""));
        port = portOf(portSetting) < 0 ? port : portOf(portSetting);
        if (place.replace(" ", "").toLowerCase(Locale.ROOT).contains("(host=")) {
            readDescriptions(place, port);
        } else {
            // Oracle's hosts follow the credentials, with or without slashes.
            boolean oracle = product.equals("oracle");
            String hosts = oracle ? place.substring(place.lastIndexOf('@') + 1) : place;
            int slashes = hosts.indexOf("//");
            hosts = before(slashes >= 0 ? hosts.substring(slashes + 2) : oracle ? hosts : "", "/");
            addServers(hosts.substring(hosts.lastIndexOf('@') + 1), port);
        }
        for (String name : List.of("host", "servername", "failoverpartner")) {
            addServers(settings.getOrDefault(name, ""), port);
        }
        if (servers.isEmpty() && List.of("postgresql", "mysql", "mariadb").contains(product)) {
            servers.add(new Server("localhost", port));
        }
        readFileSettings(settings);
    }

    private void readFileDatabase(String product, String name) {
        String file = name.startsWith("file:") ? name.substring("file:".length()) : name;
        if (file.isEmpty() || file.startsWith(":") || file.startsWith("mem:")) {
            return;
        }
        if (product.equals("h2") && file.startsWith("~/")) {
            file = System.getProperty("user.home") + file.substring(1);
        } else if (product.equals("sqlite") && name.startsWith("file:")) {
            file = decode(file.startsWith("//localhost/") ? file.substring("//localhost".length()) : file);
        }
        files.put(Path.of(file), Grants.Use.DATABASE);
    }

    private void readFileSettings(Map<String, String> settings) {
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            String value = setting.getValue();
            boolean isPath = !value.isEmpty() && !value.startsWith("-----") && !value.startsWith("classpath:");
            if (setting.getKey().equals("localsocket") && isPath) {
                files.put(Path.of(value), Grants.Use.DATABASE);
            } else if (isPath && isCredentialFile(setting.getKey()) && (value.contains("/") || value.contains("."))) {
                files.put(value.startsWith("file:") ? fileOf(value) : Path.of(value), Grants.Use.READ);
            }
        }
    }

    /** Reads Oracle's and MySQL's {@code (host=a)(port=1)} and {@code (host=a,port=1)}. */
    private void readDescriptions(String text, int usualPort) {
        for (String part : text.toLowerCase(Locale.ROOT).replace(" ", "").split("[(),]", -1)) {
            if (part.startsWith("host=")) {
                String host = part.substring("host=".length());
                addServer(host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host, usualPort);
            } else if (part.startsWith("port=") && !servers.isEmpty()) {
                int port = portOf(part.substring("port=".length()));
                Server last = servers.remove(servers.size() - 1);
                servers.add(new Server(last.host(), port < 0 ? usualPort : port));
            }
        }
    }

    private static Map<String, String> settings(String text, boolean isQuery) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String setting : text.substring(Math.min(1, text.length())).split(isQuery ? "&" : ";", -1)) {
            int equals = setting.indexOf('=');
            if (equals > 0) {
                String value = setting.substring(equals + 1);
                settings.put(
                        setting.substring(0, equals).strip().toLowerCase(Locale.ROOT), isQuery ? decode(value) : value);
            }
        }
        return settings;
    }

    /** In a JDBC URL, a port may be followed by a colon and more, and a host by a backslash and its instance. */
    private void addServers(String list, int usualPort) {
        for (String part : list.split(",", -1)) {
            int colon = part.indexOf(':', part.indexOf(']') + 1);
            String host = before(colon < 0 ? part : part.substring(0, colon), "\\");
            addServer(colon < 0 ? host : host + ":" + before(part.substring(colon + 1), ":"), usualPort);
        }
    }

    private boolean addServer(String authority, int usualPort) {
        int colon = authority.indexOf(':', authority.indexOf(']') + 1);
        String host = colon < 0 ? authority : authority.substring(0, colon);
        int port = colon < 0 ? usualPort : portOf(authority.substring(colon + 1));
        boolean bracketed = host.startsWith("[") && host.endsWith("]");
        host = bracketed ? host.substring(1, host.length() - 1) : host;
        // A number alone is an hour rather than a host.
        boolean valid = port != NO_PORT && consistsOf(host, bracketed ? ":.%" : "-._") && portOf(host) < 0;
        if (valid) {
            servers.add(new Server(host, port));
        }
        return valid;
    }

    private static int usualPort(String scheme) {
        String key = " " + scheme.toLowerCase(Locale.ROOT) + "=";
        int at = USUAL_PORTS.indexOf(key);
        return at < 0 ? ANY_PORT : portOf(before(USUAL_PORTS.substring(at + key.length()), " "));
    }

    private static int portOf(String text) {
        int port = 0;
        for (int index = 0; index < text.length(); index++) {
            int digit = text.charAt(index) - '0';
            port = port * 10 + digit;
            if (digit < 0 || digit > 9 || port > HIGHEST_PORT) {
                return NO_PORT;
            }
        }
        return text.isEmpty() ? NO_PORT : port;
    }

    private static Path fileOf(String url) {
        String path =
                url.substring(url.startsWith("file://localhost/") ? "file://localhost".length() : "file:".length());
        return Path.of(decode(path));
    }

    private static String decode(String text) {
        try {
            return text.indexOf('%') < 0 ? text : URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }

    private static boolean consistsOf(String text, String besideLettersAndDigits) {
        for (int index = 0; index < text.length(); index++) {
            char unit = text.charAt(index);
            if (!Character.isLetterOrDigit(unit) && besideLettersAndDigits.indexOf(unit) < 0) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    /** The text up to the first of the given characters. */
    private static String before(String text, String ends) {
        for (int index = 0; index < text.length(); index++) {
            if (ends.indexOf(text.charAt(index)) >= 0) {
                return text.substring(0, index);
            }
        }
        return text;
    }
}
