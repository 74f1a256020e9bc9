package io.stagecoach.api;

import java.util.Optional;

/**
 * A target whose writers can share one transaction, so that many tables take one connection and commit together.
 *
 * <p>All of a stage's destinations form one group, together with those of any other stage of the same library that has
 * one of them too. The group's first writer leads: it is opened, and it alone commits and aborts, for all. The others
 * {@link #join} it. They run on one thread, get their batches in the order in which these arrive, and are each
 * flushed before a commit. The group has one checkpoint, which is recovered with the leader's {@link Load}. None of
 * its writers may be fed by the group's own error rows.
 */
public interface SharingTarget extends Target {
    /**
     * Called on a new writer in place of {@link #open}, after the leader has been opened and before any of the group
     * gets rows. From then on it may reject its rows during a call to any writer of the group. Failures are treated as
     * in {@link #write}.
     */
    void join(SharingTarget leader, Load load) throws Exception;

    /**
     * Names the group that this writer leads, and so its checkpoint. It must be the same for each of the stage's
     * datasets, as a table's name is before {@code ${table}} is filled in. Asked of the run instance after
     * {@link #check}.
     *
     * @return the name; or nothing, for the stage's id
     */
    default Optional<String> groupName(Load load) throws Exception {
        return Optional.empty();
    }

    /**
     * Whether the {@link #address} takes one writer at a time, as a database in a file does, so that every stage that
     * writes there must be in one group. Asked of the run instance after {@link #check}.
     */
    default boolean locksAddress(Load load) throws Exception {
        return false;
    }
}
