package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Secret;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Server;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.StringJoiner;
import java.util.concurrent.locks.LockSupport;

/** A database under test, and the stages that reach it. */
public record TestDatabase(
        String url,
        String user,
        String password,
        Opener opener,
        Runnable drop,
        Map<String, Object> sourceOptions,
        Map<String, Object> targetOptions) {
    public TestDatabase(String url, String user, String password, Opener opener, Runnable drop) {
        this(url, user, password, opener, drop, Map.of(), Map.of());
    }

    /** Opens the test's own connections. */
    public interface Opener {
        Connection open() throws SQLException;
    }

    public static TestDatabase on(Server server) {
        Database database = server.newDatabase();
        return new TestDatabase(
                database.url(), database.user(), database.password(), database::connect, database::close);
    }

    /** A database in a file, whose driver is one of the jars in the tests' drivers folder. */
    public static TestDatabase embedded(String url, String jar) throws IOException {
        URL[] path = {Runs.DRIVERS.resolve(jar).toUri().toURL()};
        ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
        Driver driver = ServiceLoader.load(Driver.class, loader).findFirst().orElseThrow();
        return new TestDatabase(url, "", "", () -> driver.connect(url, new Properties()), () -> {});
    }

    public TestDatabase at(String other) {
        return new TestDatabase(other, user, password, opener, drop, sourceOptions, targetOptions);
    }

    /** The same database, whose every source and target has further options. */
    public TestDatabase with(Map<String, Object> ofSources, Map<String, Object> ofTargets) {
        return new TestDatabase(url, user, password, opener, drop, ofSources, ofTargets);
    }

    public Map<String, Object> source(Object... options) {
        return Runs.with(stage("in", "jdbc-source", sourceOptions), options);
    }

    public Map<String, Object> target(String table, Object... options) {
        return Runs.with(Runs.with(stage("out", "jdbc-target", targetOptions), "table", table), options);
    }

    private Map<String, Object> stage(String id, String type, Map<String, Object> options) {
        Map<String, Object> stage = Runs.with(options, "id", id, "type", type, "url", url);
        stage = user.isEmpty() ? stage : Runs.with(stage, "user", user);
        return password.isEmpty() ? stage : Runs.with(stage, "password", password);
    }

    /** A session as a stage has it. */
    public Session session() {
        return new Connector(url, Optional.of(user), Optional.of(new Secret(password)), Optional.empty(), Map::of)
                .session();
    }

    public void execute(String... statements) {
        try (Connection connection = opener.open();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A query's rows, each as its values with bars between. */
    public List<String> rows(String query) {
        try (Connection connection = opener.open();
                Statement statement = connection.createStatement()) {
            return Session.all(statement.executeQuery(query), row -> {
                StringJoiner values = new StringJoiner("|");
                for (int place = 1; place <= row.getMetaData().getColumnCount(); place++) {
                    values.add(row.getString(place));
                }
                return values.toString();
            });
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Waits until the query's one value is the given one. */
    public void await(String query, String value) {
        while (!rows(query).equals(List.of(value))) {
            LockSupport.parkNanos(20_000_000);
            assertThat(Thread.currentThread().isInterrupted())
                    .as("gave up on " + query)
                    .isFalse();
        }
    }
}
