package io.stagecoach.jdbc;

import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Secret;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.jdbc.dialect.Dialect;
import io.stagecoach.jdbc.dialect.Login;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens and keeps the session of one stage instance. Only {@link #cancel} may come from another thread. */
public final class Connector {
    private static final String UNKNOWN_PASSWORD_STATE = "08004";

    private final String url;
    private final Optional<String> user;
    private final Optional<Secret> password;
    private final Optional<String> driver;
    private final Supplier<Map<String, ClassLoader>> drivers;
    private List<String> fallbackUrls = List.of();
    private List<Template> setUp = List.of();
    private volatile boolean cancelled;
    private volatile @Nullable Session session;

    public Connector(
            String url,
            Optional<String> user,
            Optional<Secret> password,
            Optional<String> driver,
            Supplier<Map<String, ClassLoader>> drivers) {
        this.url = url;
        this.user = user;
        this.password = password;
        this.driver = driver;
        this.drivers = drivers;
    }

    /** Has each session run these statements first. */
    Connector settingUp(List<Template> statements) {
        setUp = statements;
        return this;
    }

    /** Tries these URLs, in order, when no connection can be had at the first. */
    Connector fallingBackOn(List<String> urls) {
        fallbackUrls = urls;
        return this;
    }

    /** The session for describing and checking, where a server that can't be reached is blamed on the `url`. */
    public Session firstSession() {
        try {
            return session();
        } catch (RetryableException e) {
            throw new StageException("cannot-connect", String.valueOf(e.getMessage()), e).atOption("url");
        }
    }

    /** The session, which is opened if there is none. */
    public Session session() {
        Session open = session;
        if (open == null) {
            open = connectToAny();
            session = open;
            if (cancelled) {
                throw new StageException("stopped", "the run was stopped");
            }
            setUp(open);
        }
        return open;
    }

    public void cancel() throws SQLException {
        cancelled = true;
        Session open = session;
        if (open != null) {
            open.cancel();
        }
    }

    /** Takes over another connector's session, in place of opening one. */
    void adopt(Session other) {
        session = other;
    }

    /** Gives up the session, if there is one, without closing it. */
    @Nullable
    Session release() {
        Session open = session;
        session = null;
        return open;
    }

    /** Closes the session, if there is one. */
    public void disconnect() throws SQLException {
        Session open = release();
        if (open != null) {
            open.close();
        }
    }

    private void setUp(Session open) {
        try {
            for (Template statements : setUp) {
                for (Sql statement : SqlTemplate.statements(statements, open.syntax(), "session")) {
                    open.setUp(statement);
                }
            }
            if (!setUp.isEmpty()) {
                // A rollback would undo PostgreSQL's SET.
                open.commit();
            }
        } catch (SQLException e) {
            throw open.failure("`session` failed", "session", e);
        }
    }

    private Session connectToAny() {
        String next = url;
        for (String fallback : fallbackUrls) {
            try {
                return connect(next);
            } catch (RetryableException | StageException unreachable) {
                next = fallback;
            }
        }
        return connect(next);
    }

    private Session connect(String address) {
        List<Dialect> dialects = new ArrayList<>();
        String translated = address;
        for (Dialect dialect : ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader())) {
            dialects.add(dialect);
            translated = dialect.translate(translated);
        }
        Login login = new Login(translated, user, password);
        dialects.removeIf(dialect -> !dialect.accepts(login.url()) || (driver.isPresent() && dialect.bundlesDriver()));
        dialects.sort((first, second) -> second.priority() - first.priority());
        Dialect likeliest = dialects.get(0);
        try {
            Driver installed = likeliest.bundlesDriver() ? null : InstalledDrivers.find(drivers.get(), login, driver);
            return start(likeliest.connect(login, installed), dialects, login);
        } catch (SQLException e) {
            throw cannotConnect(login, likeliest, e);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new StageException("bad-url", "the driver can't read the URL " + login.publicUrl()).atOption("url");
        }
    }

    private static Session start(Connection connection, List<Dialect> dialects, Login login) throws SQLException {
        try {
            String version = dialects.get(0).start(connection);
            connection.setAutoCommit(false);
            for (Dialect dialect : dialects) {
                if (dialect.recognises(version)) {
                    return new Session(connection, dialect, login);
                }
            }
            throw new SQLException("no dialect knows the server " + version);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** The driver's exception is left out, since it may quote the password. */
    private RuntimeException cannotConnect(Login login, Dialect dialect, SQLException cause) {
        // MySQL answers an unknown user with a login method picked at random, and that failure names no user.
        String as =
                dialect.isOutage(cause) ? "" : user.map(name -> " as " + name).orElse("");
        String message = "can't connect to " + login.publicUrl() + as + ": " + login.mask(dialect.reason(cause));
        if (SqlStates.isIn(cause, SqlStates.AUTHORIZATION, UNKNOWN_PASSWORD_STATE) && !dialect.isOutage(cause)) {
            return new StageException("login-refused", message)
                    .atOption(password.isPresent() ? "password" : user.isPresent() ? "user" : "url");
        }
        return dialect.isOutage(cause)
                ? new RetryableException(message)
                : new StageException("cannot-connect", message).atOption("url");
    }
}
