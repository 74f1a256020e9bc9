package io.stagecoach.greenplum.retrieve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.Session;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.postgresql.Driver;

/** Where a cursor's rows wait on one segment. */
final class Endpoint {
    private static final int ROWS_AT_ONCE = 10_000;

    /** Those that pick a server, or would have the driver run a statement that a segment refuses. */
    private static final List<String> COORDINATORS_SETTINGS =
            List.of("PGHOST", "PGPORT", "targetServerType", "loadBalanceHosts", "readOnly", "assumeMinServerVersion");

    private final int segment;
    private final String host;
    private final int port;
    private final String name;
    private final String user;
    private final String token;

    /** Reads a row of {@code gp_get_session_endpoints()}. */
    Endpoint(ResultSet row) throws SQLException {
        segment = row.getInt("gp_segment_id");
        host = row.getString("hostname");
        port = row.getInt("port");
        name = row.getString("endpointname");
        user = row.getString("username");
        token = row.getString("auth_token");
    }

    boolean isOnCoordinator() {
        return segment < 0;
    }

    /** Connects with the settings of the session's URL, so that its demand for encryption holds here too. */
    Connection connect(Session session) throws SQLException {
        Properties settings = requireNonNull(Driver.parseURL(session.url(), null));
        COORDINATORS_SETTINGS.forEach(settings::remove);
        settings.setProperty("user", user);
        settings.setProperty("password", token);
        settings.setProperty("options", "-c gp_retrieve_conn=true");
        settings.setProperty("assumeMinServerVersion", "12");
        settings.putIfAbsent("ApplicationName", "stagecoach");
        settings.putIfAbsent("connectTimeout", "3");
        settings.putIfAbsent("loginTimeout", "8");
        settings.putIfAbsent("tcpKeepAlive", "true");
        String database = URLEncoder.encode(session.connection().getCatalog(), UTF_8);
        return requireNonNull(new Driver().connect("jdbc:postgresql://" + address() + "/" + database, settings));
    }

    WireReader reader(Connection connection, Schema schema) throws SQLException {
        return new WireReader(
                connection, "RETRIEVE " + ROWS_AT_ONCE + " FROM ENDPOINT \"" + name + '"', ROWS_AT_ONCE, schema);
    }

    private String address() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    @Override
    public String toString() {
        return "segment " + segment + " at " + address();
    }
}
