package io.stagecoach.examples.greenplum;

import io.stagecoach.api.Secret;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;

/** What the source and the target both know of the database. */
final class Greenplum {
    private Greenplum() {}

    static Connection connect(String url, String user, Optional<Secret> password)
            throws ClassNotFoundException, SQLException {
        Class.forName("org.postgresql.Driver");
        Connection connection = DriverManager.getConnection(
                url, user, password.map(Secret::reveal).orElse(""));
        connection.setAutoCommit(false);
        return connection;
    }

    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
