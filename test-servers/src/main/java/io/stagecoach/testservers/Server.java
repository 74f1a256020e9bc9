package io.stagecoach.testservers;

import java.util.UUID;

/** A running database server. Safe to use from several threads. */
public final class Server implements AutoCloseable {
    private final Address administration;
    private final Runnable stop;

    Server(Address administration, Runnable stop) {
        this.administration = administration;
        this.stop = stop;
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

    /** Stops a private server and deletes its files. Does nothing to a shared one. */
    @Override
    public void close() {
        stop.run();
    }

    Server shared() {
        return new Server(administration, () -> {});
    }
}
