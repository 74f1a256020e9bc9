package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a source needs to know of one session's database, beyond its {@link Catalog}. */
public interface Reading {
    /**
     * A table that stores rows of its own.
     *
     * @param nearby whether it is found without naming its schema
     */
    record BaseTable(TableName name, boolean nearby) {}

    /**
     * A tie between two tables.
     *
     * @param inherits whether the parent's rows include the child's; if not, the child has a foreign key to it
     */
    record Link(TableName child, TableName parent, boolean inherits) {
        /** Reads the child's schema and name, the parent's, and the flag. */
        public static Link of(ResultSet row) throws SQLException {
            return new Link(
                    new TableName(row.getString(1), row.getString(2)),
                    new TableName(row.getString(3), row.getString(4)),
                    row.getBoolean(5));
        }
    }

    /** The users' base tables, in order of name. */
    List<BaseTable> baseTables() throws SQLException;

    /** The links of at least the given tables and of their ancestors. */
    List<Link> links(List<TableName> tables) throws SQLException;

    /** The columns of each of the table's unique indexes that covers all rows. */
    List<List<String>> uniqueKeys(TableName table) throws SQLException;

    /** What stands in SQL for a value of the type, given as {@link Conversion} writes it. */
    Sql value(Type type, String text, Conversion conversion);

    /** Such a value as text that the database reads. */
    default String spell(Type type, String text) {
        return text;
    }

    /** The query for one row of a sorted query. */
    Sql oneRow(Sql sorted, long skipped) throws SQLException;

    /** The number that a counting query returns. */
    long count(Sql counting) throws SQLException;

    /** Ends the transaction, and starts one that only reads. */
    void begin() throws SQLException;

    /** Whether a database can show several queries the same moment. */
    enum Snapshots {
        NONE,
        /** In one session, during which others may be unable to commit. */
        BLOCKING,
        /** In one session. */
        PRIVATE,
        /** In any number of sessions. */
        SHARED
    }

    Snapshots snapshots() throws SQLException;

    /**
     * Ends the transaction, and starts one that reads a snapshot.
     *
     * @param shared the name of another session's snapshot; empty for a new one
     * @return the snapshot's name; empty if it can't be shared
     */
    String beginSnapshot(String shared) throws SQLException;

    /**
     * Frees the locks of a query that has been read, and keeps the snapshot. Fails if the query did not see it.
     *
     * @param only the table that the query names, if it is sure to name no other
     */
    void releaseLocks(@Nullable TableName only) throws SQLException;

    /** Whether the failure says that a table was emptied or rebuilt after the snapshot was taken. */
    default boolean outlivedSnapshot(SQLException failure) {
        return false;
    }

    /**
     * Conditions that divide the table by where its rows are stored, so that within one snapshot each row meets exactly
     * one; none if that can't be done.
     */
    default List<String> storageSplits(TableName table, int wanted) throws SQLException {
        return List.of();
    }

    /** A way past the server that the session is connected to, if the database has one. */
    default Optional<DirectReading> direct(Context context) throws SQLException {
        return Optional.empty();
    }

    /** Whether reading a range of a table's key costs only that range's share. */
    default boolean readsKeyRangesCheaply() {
        return true;
    }

    /**
     * Another session's open transaction.
     *
     * @param owner who it is, for the log
     * @param writes whether it is changing a table that this session's transaction has read
     * @param ours whether it is a pipeline's
     * @param started {@link Instant#MIN} if the role may not know
     */
    record Transaction(String id, String owner, boolean writes, boolean ours, Instant started) {}

    /**
     * @param now the time up to which commits can be seen
     * @param open the transactions that the database shows, which may be none
     */
    record Activity(Instant now, List<Transaction> open) {}

    default Activity activity() throws SQLException {
        return new Activity(Instant.now(), List.of());
    }

    default boolean showsUncommitted() {
        return false;
    }

    /** As {@link #count}, with other sessions' uncommitted rows if it {@link #showsUncommitted}. It may end the transaction. */
    default long countUncommittedToo(Sql counting) throws SQLException {
        return count(counting);
    }
}
