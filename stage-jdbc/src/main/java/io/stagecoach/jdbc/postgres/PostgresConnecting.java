package io.stagecoach.jdbc.postgres;

import static java.util.Objects.requireNonNull;

import io.stagecoach.jdbc.dialect.Connecting;
import io.stagecoach.jdbc.dialect.Login;
import io.stagecoach.jdbc.dialect.Session;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** Connections by pgJDBC, with the settings that reading and writing rely on. */
final class PostgresConnecting implements Connecting {
    /**
     * The driver would give the session the JVM's zone. Amounts of money are spelled alike wherever that leaves their
     * meaning alone, which is where they have two digits of fraction. The driver reads nothing while it sends a COPY, so
     * a trigger's notices would fill the connection and stall both ends. A transaction waits for as long as the other
     * end of the pipeline does, and a commit that was reported must outlive a crash.
     */
    private static final String SETTINGS = "SET TimeZone = 'UTC'; SET IntervalStyle = postgres;"
            + " SET standard_conforming_strings = on; SET extra_float_digits = 3;"
            + " SET bytea_output = hex; SET xmloption = content; SET array_nulls = on;"
            + " SELECT pg_catalog.set_config('lc_monetary', 'C', false) WHERE 1::money::numeric::text = '1.00';"
            + " SET default_transaction_isolation = 'read committed'; SET client_min_messages = error;"
            + " SELECT pg_catalog.set_config(name, CASE setting WHEN 'off' THEN 'local' ELSE '0' END, false)"
            + " FROM pg_catalog.pg_settings WHERE name = 'synchronous_commit' AND setting = 'off'"
            + " OR name IN ('idle_in_transaction_session_timeout', 'transaction_timeout')";

    /**
     * These end the URL, where the last word counts. In simple mode the driver runs a query to describe it, and a snapshot
     * or a cursor's place holds on one host only. It would prepare each statement anew after every CREATE TABLE.
     */
    private static final String FIXED = "preferQueryMode=extended&autosave=never&defaultRowFetchSize=0"
            + "&reWriteBatchedInserts=false&allowEncodingChanges=false&loadBalanceHosts=false&flushCacheOnDdl=false";

    @Override
    public boolean bundlesDriver() {
        return true;
    }

    @Override
    public Connection connect(Login login, @Nullable Driver installed) throws SQLException {
        // The driver logs a URL that it can't read, so it gets one without credentials.
        Properties properties = login.credentials(true);
        properties.setProperty("ApplicationName", "stagecoach");
        properties.setProperty("assumeMinServerVersion", "9.4");
        properties.setProperty("connectTimeout", "5");
        properties.setProperty("loginTimeout", "8");
        properties.setProperty("tcpKeepAlive", "true");
        if (login.publicUrl().contains("preferQueryMode=simple")) {
            // That is asked for behind a pooler that keeps no named statements.
            properties.setProperty("prepareThreshold", "0");
        }
        return requireNonNull(new org.postgresql.Driver().connect(login.publicUrlWith(FIXED), properties));
    }

    @Override
    public String start(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SELECT pg_catalog.version(); " + SETTINGS);
            return Session.all(statement.getResultSet(), row -> row.getString(1))
                    .get(0);
        }
    }

    @Override
    public void cancel(Connection connection, @Nullable Statement running) throws SQLException {
        try {
            connection.unwrap(PGConnection.class).cancelQuery();
        } catch (SQLException e) {
            if (!connection.isClosed()) {
                throw e;
            }
        } finally {
            // A server that waits for COPY data notices nothing else.
            connection.abort(Runnable::run);
        }
    }
}
