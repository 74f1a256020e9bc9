package io.stagecoach.testservers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** What differs between the two families of server once they run. Greenplum counts as PostgreSQL. */
enum Engine {
    POSTGRES("postgresql", 5432) {
        @Override
        Connection connect(String url, String user, String password) throws SQLException {
            return DriverManager.getConnection(url, user, password);
        }

        @Override
        void createDatabase(Connection connection, String name) throws SQLException {
            execute(connection, "CREATE DATABASE \"" + name + "\" ENCODING 'UTF8' TEMPLATE template0");
        }

        @Override
        void dropDatabase(Connection connection, String name) throws SQLException {
            // Greenplum has no DROP DATABASE ... WITH (FORCE). Autovacuum, which has no port, leaves by itself.
            try (PreparedStatement terminate = connection.prepareStatement(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = ? AND client_port IS NOT NULL")) {
                terminate.setString(1, name);
                terminate.execute();
            }
            execute(connection, "DROP DATABASE IF EXISTS \"" + name + "\"");
        }
    },

    MYSQL("mysql", 3306) {
        private static final int NO_SUCH_SESSION = 1094;

        @Override
        Connection connect(String url, String user, String password) throws SQLException {
            Properties properties = new Properties();
            properties.setProperty("user", user);
            properties.setProperty("password", password);
            // MySQL 8 needs this for an account's first login without TLS.
            properties.setProperty("allowPublicKeyRetrieval", "true");
            return DriverManager.getConnection(url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:"), properties);
        }

        @Override
        void createDatabase(Connection connection, String name) throws SQLException {
            execute(connection, "CREATE DATABASE `" + name + "` CHARACTER SET utf8mb4");
        }

        @Override
        void dropDatabase(Connection connection, String name) throws SQLException {
            // An open transaction would hold up the drop for as long as it lasts.
            try (PreparedStatement query =
                    connection.prepareStatement("SELECT id FROM information_schema.processlist WHERE db = ?")) {
                query.setString(1, name);
                try (ResultSet sessions = query.executeQuery()) {
                    while (sessions.next()) {
                        endSession(connection, sessions.getLong(1));
                    }
                }
            }
            execute(connection, "DROP DATABASE IF EXISTS `" + name + "`");
        }

        private void endSession(Connection connection, long id) throws SQLException {
            try {
                execute(connection, "KILL " + id);
            } catch (SQLException e) {
                if (e.getErrorCode() != NO_SUCH_SESSION) {
                    throw e;
                }
            }
        }
    };

    private final String scheme;
    private final int defaultPort;

    Engine(String scheme, int defaultPort) {
        this.scheme = scheme;
        this.defaultPort = defaultPort;
    }

    String scheme() {
        return scheme;
    }

    int defaultPort() {
        return defaultPort;
    }

    abstract Connection connect(String url, String user, String password) throws SQLException;

    abstract void createDatabase(Connection connection, String name) throws SQLException;

    abstract void dropDatabase(Connection connection, String name) throws SQLException;

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
