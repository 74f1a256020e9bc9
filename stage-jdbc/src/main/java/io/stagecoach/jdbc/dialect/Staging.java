package io.stagecoach.jdbc.dialect;

import java.sql.SQLException;
import java.util.List;

/**
 * Gathers one table's rows on the server, and applies them by set-based statements. The table, and the rows that are
 * refused, are as if each row had been applied on its own, in order.
 */
public interface Staging {
    /** Whether such rows can be gathered: the outcome of none depends on a row with another key. */
    boolean takes(Rows rows);

    /** Whether a statement for one row would fail for some changes that this can apply. */
    boolean isOnlyWay();

    /** Whether {@link #apply} is likely to find the cause of this failure by a query. */
    boolean screens(SQLException failure);

    /** The sink that gathers rows. It refuses those whose values the server can't read. */
    RowSink open() throws SQLException;

    /** Says that rows which it {@link #takes} are about to be sent to the sink. */
    void expect(Rows rows);

    /**
     * Applies what was gathered.
     *
     * @param toTheEnd whether to go on after a row has been refused
     */
    Unmatched apply(boolean toTheEnd) throws SQLException;

    /** The next few of the rows that {@link #apply} left out, in order, each by its {@linkplain Rows#first number}. */
    List<Refusal> refusalsAfter(long number) throws SQLException;

    /** Forgets what was applied, as a commit does too. */
    void clear() throws SQLException;
}
