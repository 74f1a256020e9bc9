package io.stagecoach.testservers;

import java.util.UUID;
import java.util.function.Consumer;

/** A running database server. Safe to use from several threads. */
public final class Server implements AutoCloseable {
    private final Address administration;
    private final Runnable stop;
    private final Consumer<Shutdown> restart;

    Server(Address administration, Runnable stop) {
        this(administration, stop, shutdown -> {
            throw new IllegalStateException("A server that others share can't be restarted.");
        });
    }

    Server(Address administration, Runnable stop, Consumer<Shutdown> restart) {
        this.administration = administration;
        this.stop = stop;
        this.restart = restart;
    }

    /** Creates an empty UTF-8 database with a name of its own. */
    public Database newDatabase() {
        String name = "stagecoach_" + UUID.randomUUID().toString().replace("-", "");
        Engine engine = administration.engine();
        administration.use(connection -> engine.createDatabase(connection, name));
        return new Database(
                administration.withDatabase(name),
                () -> administration.use(connection -> engine.dropDatabase(connection, name)));
    }

    /** Takes a {@linkplain Servers#restartablePostgres restartable} server down, and returns once it is up on the same port. */
    public void restart(Shutdown shutdown) {
        restart.accept(shutdown);
    }

    /** Runs statements outside any database of the caller's, as to make or drop a role. */
    public void administer(String... sql) {
        new Database(administration, () -> {}).execute(sql);
    }

    /** Stops a private server and deletes its files. Does nothing to a shared one. */
    @Override
    public void close() {
        stop.run();
    }

    Server shared() {
        return new Server(administration, () -> {});
    }
}
