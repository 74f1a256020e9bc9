package io.stagecoach.jdbc.dialect;

import java.sql.SQLException;

/**
 * Gathers one table's rows on the server, and applies them by set-based statements. The table, and the rows that are
 * refused, are as if each row had been applied on its own, in order.
 */
public interface Staging {
    /** A cursor over the rows that were refused. */
    interface Refusals {
        /** Moves to the next, in the order of their numbers, and tells whether there is one. */
        boolean next() throws SQLException;

        /** The row's number, which counts from {@link Rows#first}. */
        long number();

        Refusal refusal();
    }

    /** Whether such rows can be gathered: the outcome of none depends on a row with another key. */
    boolean takes(Rows rows);

    /** Whether {@link #apply} is likely to find the cause of this failure by a query. */
    boolean screens(SQLException failure);

    /** The sink that gathers rows. It refuses those whose values the server can't read. */
    RowSink open() throws SQLException;

    /**
     * Applies what was gathered.
     *
     * @param toTheEnd whether to go on after a row has been refused
     */
    Unmatched apply(boolean toTheEnd) throws SQLException;

    /** The rows that {@link #apply} left out. */
    Refusals refusals() throws SQLException;

    /** Forgets what was gathered and refused. */
    void clear() throws SQLException;
}
