package io.stagecoach.jdbc.connect;

import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Secret;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Dialect;
import io.stagecoach.jdbc.dialect.Login;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.SqlStates;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/** Finds the dialect and driver for a URL, and logs in. */
record Dialer(
        Optional<String> user,
        Optional<Secret> password,
        Optional<String> driver,
        Supplier<Map<String, ClassLoader>> drivers) {
    private static final String UNKNOWN_PASSWORD_STATE = "08004";
    private static final List<Dialect> DIALECTS =
            ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .sorted((first, second) -> second.priority() - first.priority())
                    .toList();

    boolean hasBuiltInDriver(String address) {
        return dialects(translate(address)).get(0).connecting().bundlesDriver();
    }

    private static String translate(String address) {
        String translated = address;
        for (Dialect dialect : DIALECTS) {
            translated = dialect.translate(translated);
        }
        return translated;
    }

    /** Those that may serve the URL, the likeliest first. */
    private List<Dialect> dialects(String url) {
        return DIALECTS.stream()
                .filter(dialect -> dialect.accepts(url)
                        && !(driver.isPresent() && dialect.connecting().bundlesDriver()))
                .toList();
    }

    Session connect(String address) {
        Login login = new Login(translate(address), user, password);
        List<Dialect> dialects = dialects(login.url());
        Dialect likeliest = dialects.get(0);
        try {
            Driver installed =
                    likeliest.connecting().bundlesDriver() ? null : InstalledDrivers.find(drivers.get(), login, driver);
            return start(likeliest.connecting().connect(login, installed), dialects, login);
        } catch (SQLException e) {
            throw cannotConnect(login, likeliest, e);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new StageException("bad-url", "the driver can't read the URL " + login.publicUrl()).atOption("url");
        }
    }

    private static Session start(Connection connection, List<Dialect> dialects, Login login) throws SQLException {
        try {
            String version = dialects.get(0).connecting().start(connection);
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
            String hint = login.hasUnfilledPassword()
                    ? "\n  The password looks like a variable, and was sent as it is written. A pipeline needs"
                            + " ${env:NAME}; a DataX job needs its value, as in -p \"-Dname=value\"."
                    : "";
            return new StageException("login-refused", message + hint)
                    .atOption(password.isPresent() ? "password" : user.isPresent() ? "user" : "url");
        }
        return dialect.isOutage(cause)
                ? new RetryableException(message)
                : new StageException("cannot-connect", message).atOption("url");
    }
}
