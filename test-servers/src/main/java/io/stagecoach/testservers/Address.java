package io.stagecoach.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URL;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a database is and how to log in to it.
 *
 * @param options the URL's query without the credentials, with its question mark, or empty
 */
record Address(Engine engine, String host, int port, String database, String options, String user, String password) {
    static final String LOOPBACK = "127.0.0.1";
    static final String USER = "stagecoach";

    private static final Pattern URL = Pattern.compile("jdbc:(?<scheme>\\w+)://(?<host>\\[[^]]+]|[^:/?@,]+)"
            + "(?::(?<port>\\d{1,5}))?(?:/(?<database>[^?]*))?\\?(?<query>.*)");

    /** The administrator's address on a server that this module starts. */
    static Address loopback(Engine engine, int port, String password) {
        String database = switch (engine) {
            case POSTGRES -> "postgres";
            case MYSQL -> "";
        };
        return new Address(engine, LOOPBACK, port, database, "", USER, password);
    }

    /** Reads the URL in an environment variable. A failure never quotes the URL, which holds a password. */
    static Address parse(Engine engine, String variable, String url) {
        String expected = variable + " must look like jdbc:" + engine.scheme()
                + "://HOST:PORT/DATABASE?user=USER&password=PASSWORD, with the user and password URL-encoded.";
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()
                || !parts.group("scheme").replace("mariadb", "mysql").equals(engine.scheme())) {
            throw new IllegalArgumentException(expected);
        }
        String user = "";
        String password = "";
        StringJoiner options = new StringJoiner("&", "?", "").setEmptyValue("");
        for (String parameter : parts.group("query").split("&", -1)) {
            if (parameter.startsWith("user=")) {
                user = decodedValue(parameter, expected);
            } else if (parameter.startsWith("password=")) {
                password = decodedValue(parameter, expected);
            } else if (!parameter.isEmpty()) {
                options.add(parameter);
            }
        }
        if (user.isEmpty()) {
            throw new IllegalArgumentException(expected);
        }
        int port = parts.group("port") == null ? engine.defaultPort() : Integer.parseInt(parts.group("port"));
        String database = Objects.requireNonNullElse(parts.group("database"), "");
        return new Address(engine, parts.group("host"), port, database, options.toString(), user, password);
    }

    private static String decodedValue(String parameter, String expected) {
        try {
            return URLDecoder.decode(parameter.substring(parameter.indexOf('=') + 1), UTF_8);
        } catch (IllegalArgumentException quotesThePassword) {
            throw new IllegalArgumentException(expected);
        }
    }

    Address withDatabase(String name) {
        return new Address(engine, host, port, name, options, user, password);
    }

    String url() {
        return "jdbc:" + engine.scheme() + "://" + host + ":" + port + "/" + database + options;
    }

    Connection connect() throws SQLException {
        return engine.connect(url(), user, password);
    }

    void use(Work work) {
        try (Connection connection = connect()) {
            work.run(connection);
        } catch (SQLException e) {
            throw new IllegalStateException(this + ": " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return user + "@" + host + ":" + port + "/" + database;
    }

    interface Work {
        void run(Connection connection) throws SQLException;
    }
}
