package io.stagecoach.jdbc.mysql;

import io.stagecoach.jdbc.dialect.Connecting;
import io.stagecoach.jdbc.dialect.Login;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.HostAddress;
import org.mariadb.jdbc.export.HaMode;

/** Connections by MariaDB Connector/J, with the settings that reading and writing rely on. */
final class MySqlConnecting implements Connecting {
    /** These end the URL, where the last word counts: reading and writing rely on them, or safety does. */
    private static final String FIXED = "useServerPrepStmts=true&tinyInt1isBit=false&yearIsDateType=false"
            + "&allowLocalInfile=false&dumpQueriesOnException=false&useAffectedRows=false&useBulkStmts=false"
            + "&useBulkStmtsForInserts=true&rewriteBatchedStatements=false&useCatalogTerm=CATALOG"
            + "&transactionReplay=false&autocommit=false&useReadAheadInput=true";
    /** The longest timeout that every platform takes, in seconds. */
    private static final int NO_TIMEOUT = 2_147_483;

    private static final String SETTINGS = "SET time_zone = '+00:00', net_write_timeout = " + NO_TIMEOUT
            + ", wait_timeout = " + NO_TIMEOUT
            + ", sql_select_limit = 18446744073709551615, completion_type = 'NO_CHAIN',"
            + " /*M!100300 idle_transaction_timeout = 0, idle_readonly_transaction_timeout = 0,"
            + " idle_write_transaction_timeout = 0, */"
            + " sql_mode = CONCAT_WS(',', NULLIF("
            + modeWithout(
                    "EMPTY_STRING_IS_NULL", "NO_ZERO_DATE", "NO_ZERO_IN_DATE", "TRADITIONAL", "PAD_CHAR_TO_FULL_LENGTH")
            + ", ''),"
            + " 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO')";

    /** SQL for the session's mode, less the parts that change or refuse values which a column can hold. */
    private static String modeWithout(String... parts) {
        String mode = "@@sql_mode";
        for (String part : parts) {
            mode = "REPLACE(" + mode + ", '" + part + "', 'STRICT_ALL_TABLES')";
        }
        return mode;
    }

    @Override
    public boolean bundlesDriver() {
        return true;
    }

    @Override
    public Connection connect(Login login, @Nullable Driver installed) throws SQLException {
        String url = "jdbc:mariadb"
                + login.publicUrlWith(FIXED).substring(login.url().indexOf(':', "jdbc:".length()));
        Properties properties = login.credentials(false);
        properties.setProperty("connectTimeout", "5000");
        // MySQL 8 wants this for an account's first login without TLS.
        properties.setProperty("allowPublicKeyRetrieval", "true");
        return org.mariadb.jdbc.Driver.connect(withoutFailover(Configuration.parse(url, properties)));
    }

    /**
     * The driver's failover would carry on in a new session, which lacks this one's settings. The URL's primaries are
     * tried in their order instead, and a lost connection is an outage.
     */
    private static Configuration withoutFailover(Configuration given) {
        if (given.haMode() == HaMode.NONE) {
            return given;
        }
        List<HostAddress> primaries = given.addresses().stream()
                .filter(host -> !Boolean.FALSE.equals(host.primary))
                .toList();
        return given.toBuilder()
                .haMode(HaMode.NONE)
                .addresses(primaries.isEmpty() ? given.addresses() : primaries)
                .build();
    }

    @Override
    public String start(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(SETTINGS);
        }
        return connection.getMetaData().getDatabaseProductVersion();
    }

    @Override
    public void cancel(Connection connection, @Nullable Statement running) throws SQLException {
        try {
            if (!connection.isClosed()) {
                connection.unwrap(org.mariadb.jdbc.Connection.class).cancelCurrentQuery();
            }
        } finally {
            connection.abort(Runnable::run);
        }
    }
}
