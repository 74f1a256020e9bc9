package io.stagecoach.jdbc.dialect;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** How one session's writes meet those of others. By default the database's own locks and timeouts are enough. */
public interface Locks {
    /** Bounds each of the session's waits for a lock. */
    default void limitWaits(Duration limit) throws SQLException {}

    /** Keeps other writers out of the table until the transaction ends, and lets readers in. */
    default void exclude(TableName table) throws SQLException {}

    /**
     * Takes the locks that a transaction needs before it updates or deletes.
     *
     * @param mayRace whether it upserts by a key that the table does not keep unique
     */
    default void beforeChanges(TableName table, boolean mayRace) throws SQLException {
        if (mayRace) {
            exclude(table);
        }
    }

    /**
     * Why two open transactions that write rows with different primary keys might wait for each other; nothing if they
     * never do.
     *
     * @param changes whether they may update and delete, by the primary key
     */
    default Optional<String> obstacleToSeveralWriters(Table table, boolean changes) throws SQLException {
        return Optional.of("it is not known how this kind of database locks its rows");
    }

    /** Keeps the session from locking, of its own accord, what another writer of the same load would wait for. */
    default void admitOtherWriters() throws SQLException {}

    /** Says who holds the table, if the failure is a wait that timed out. It may roll the session back. */
    default List<String> blockers(TableName table, SQLException failure) throws SQLException {
        return List.of();
    }
}
