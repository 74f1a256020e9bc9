package io.stagecoach.jdbc.staging;

import java.util.List;

/** What a server that spreads its tables over segments adds to staging. The defaults are those of a single server. */
public interface Cluster {
    Cluster NONE = new Cluster() {};

    /** Whether tables are spread. Such a server enforces no foreign key, and takes one writing clause a statement. */
    default boolean isSpread() {
        return false;
    }

    /** Whether finding a row by the table's index is cheap, as it is not in compressed blocks or many partitions. */
    default boolean probesCheaply() {
        return true;
    }

    /**
     * What follows the columns of a temporary table, so that its rows lie beside those that they change.
     *
     * @param storage the clause that goes between how the table is stored and how it is spread
     * @param columns those that it may be spread by
     */
    default String temporaryOptions(String storage, List<String> columns) {
        return storage;
    }

    /** The columns that choose a row's partition, if an UPDATE can't move a row to another. */
    default List<String> fixedPartitionColumns() {
        return List.of();
    }
}
