package io.stagecoach.jdbc.dialect;

import java.sql.SQLException;
import java.util.List;

/**
 * A table on the server in which one table's rows are gathered, either to be applied by set-based statements or to be
 * sifted for those that would be refused. It serves one of these at a time. A refusal's row is its
 * {@linkplain Rows#first number}.
 */
public interface Staging {
    /** Whether such rows can be applied in sets: the outcome of none depends on a row with another key. */
    boolean takes(Rows rows);

    /** Whether a statement for one row would fail for some changes that this can apply. */
    boolean isOnlyWay();

    /** A sink that applies changes by a statement each, and so needs no staging table. */
    RowSink statements() throws SQLException;

    /** Starts to gather rows for {@link #apply}. The sink refuses those whose values the server can't read. */
    RowSink gatherer() throws SQLException;

    /**
     * Leaves the table, and the rows that are refused, as if each gathered row had been applied on its own, in order.
     *
     * @param toTheEnd whether to go on after a row has been refused
     */
    Unmatched apply(boolean toTheEnd) throws SQLException;

    /** The next few of the rows that {@link #apply} left out, in order. */
    List<Refusal> refusalsAfter(long number) throws SQLException;

    /** Whether {@link #sift} is likely to find inserts that fail in this way. */
    boolean finds(SQLException failure);

    /** Starts to gather inserts for {@link #sift}. */
    RowSink sieve() throws SQLException;

    /** Some of the gathered inserts, in order, that the table would refuse if it took all the others. */
    List<Refusal> sift() throws SQLException;

    /** Says that a commit has emptied the staging table. */
    void committed();
}
