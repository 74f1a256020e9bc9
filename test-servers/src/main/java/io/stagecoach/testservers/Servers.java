package io.stagecoach.testservers;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/**
 * The one place to get a server. It is the first there is of: the JDBC URL in an environment variable, a Docker
 * container, the machine's own build, the embedded build.
 *
 * <p>A server started here listens on a free loopback port, requires a password, and is stopped and deleted when the
 * JVM exits at the latest. The shared ones start on first use and run without fsync.
 */
public final class Servers {
    private static final String GREENPLUM_VARIABLE = "STAGECOACH_TEST_GREENPLUM_URL";
    private static final String NO_GREENPLUM = "Skipping the tests that need Greenplum. To run them, set "
            + GREENPLUM_VARIABLE + " to jdbc:postgresql://HOST:PORT/DATABASE?user=USER&password=PASSWORD.";

    private static final Lazy<Server> POSTGRES =
            new Lazy<>(() -> fromEnvironment("STAGECOACH_TEST_POSTGRES_URL", Engine.POSTGRES)
                    .orElseGet(() -> startPostgres(Durability.NO_FSYNC).shared()));
    private static final Lazy<Server> MYSQL =
            new Lazy<>(() -> fromEnvironment("STAGECOACH_TEST_MYSQL_URL", Engine.MYSQL)
                    .orElseGet(() -> startMysql(Durability.NO_FSYNC).shared()));
    private static final Lazy<Optional<Server>> GREENPLUM = new Lazy<>(() -> {
        Optional<Server> server = fromEnvironment(GREENPLUM_VARIABLE, Engine.POSTGRES);
        if (server.isEmpty()) {
            System.err.println(NO_GREENPLUM);
        }
        return server;
    });

    private Servers() {}

    /** The JVM's shared PostgreSQL; {@code STAGECOACH_TEST_POSTGRES_URL} chooses it. */
    public static Server postgres() {
        return POSTGRES.get();
    }

    /** The JVM's shared MySQL or MariaDB; {@code STAGECOACH_TEST_MYSQL_URL} chooses it. */
    public static Server mysql() {
        return MYSQL.get();
    }

    /** The Greenplum at {@code STAGECOACH_TEST_GREENPLUM_URL}. Without that variable, aborts the calling test. */
    public static Server greenplum() {
        return GREENPLUM.get().orElseThrow(() -> new TestAbortedException(NO_GREENPLUM));
    }

    /** Starts a PostgreSQL of the caller's own, so the environment's URL does not apply. */
    public static Server startPostgres(Durability durability) {
        return Docker.answers() ? Containers.postgres(durability) : LocalPostgres.installedOrEmbedded(durability);
    }

    /** Starts a MySQL or MariaDB of the caller's own, so the environment's URL does not apply. */
    public static Server startMysql(Durability durability) {
        return Docker.answers() ? Containers.mysql(durability) : LocalMysql.installedOrEmbedded(durability);
    }

    /** Starts a durable PostgreSQL that can be restarted. It is never a container, which would change its port. */
    public static Server restartablePostgres() {
        return LocalPostgres.installedOrEmbedded(Durability.DEFAULT);
    }

    /** The same for MySQL or MariaDB. */
    public static Server restartableMysql() {
        return LocalMysql.installedOrEmbedded(Durability.DEFAULT);
    }

    /** Starts the embedded PostgreSQL, without fsync, whatever else the machine has. */
    public static Server embeddedPostgres() {
        return LocalPostgres.embedded(Durability.NO_FSYNC);
    }

    private static Optional<Server> fromEnvironment(String variable, Engine engine) {
        return Optional.ofNullable(System.getenv(variable))
                .filter(url -> !url.isBlank())
                .map(url -> new Server(Address.parse(engine, variable, url), () -> {}));
    }

    private static final class Lazy<T> {
        private final Supplier<T> source;
        private @Nullable T value;

        Lazy(Supplier<T> source) {
            this.source = source;
        }

        synchronized T get() {
            if (value == null) {
                value = source.get();
            }
            return value;
        }
    }
}
