package io.stagecoach.jdbc.generic;

import static java.util.Objects.requireNonNull;

import io.stagecoach.jdbc.dialect.Connecting;
import io.stagecoach.jdbc.dialect.Login;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Connections by an installed driver.
 *
 * @param settings what it is told beside the credentials
 */
record GenericConnecting(Map<String, String> settings) implements Connecting {
    @Override
    public boolean bundlesDriver() {
        return false;
    }

    @Override
    public Connection connect(Login login, @Nullable Driver installed) throws SQLException {
        Properties properties = login.options();
        properties.putAll(settings);
        return requireNonNull(installed).connect(login.url(), properties);
    }

    @Override
    public String start(Connection connection) throws SQLException {
        return connection.getMetaData().getDatabaseProductName();
    }
}
