package io.stagecoach.jdbc.dialect;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** How connections to one kind of database are made and stopped. */
public interface Connecting {
    /** Whether {@link #connect} brings its own driver. If not, it is given one from {@code drivers/}. */
    boolean bundlesDriver();

    /** Connects, or fails within seconds. */
    Connection connect(Login login, @Nullable Driver installed) throws SQLException;

    /** Gives a new connection the settings that the dialect relies on, and returns the server's version. */
    String start(Connection connection) throws SQLException;

    /** Ends what the server is doing for the connection. Called from another thread. */
    default void cancel(Connection connection, @Nullable Statement running) throws SQLException {
        if (running != null && !running.isClosed()) {
            running.cancel();
        }
    }
}
