package io.stagecoach.jdbc.mysql;

/**
 * A new column's type, and what it takes of the room in a row and in a key.
 *
 * @param bytes the most that a value takes
 */
record ColumnType(String sql, long bytes, Sort sort) {
    /** The most bytes of a character. */
    static final int CHARACTER = 4;

    static final long UNBOUNDED = Integer.MAX_VALUE;
    static final String UNICODE = " CHARACTER SET utf8mb4";
    static final ColumnType LONG_TEXT = new ColumnType("longtext" + UNICODE, UNBOUNDED, Sort.TEXT);

    /** What else the column could be. */
    enum Sort {
        /** Nothing. */
        FIXED,
        /** Text of another length or collation. */
        TEXT,
        /** Text whose source chose its collation, and fitted it into a row. */
        DECLARED_TEXT,
        BINARY
    }

    static ColumnType fixed(String sql, int bytes) {
        return new ColumnType(sql, bytes, Sort.FIXED);
    }

    static ColumnType varchar(long characters) {
        return new ColumnType("varchar(" + characters + ")" + UNICODE, characters * CHARACTER, Sort.TEXT);
    }

    ColumnType followedBy(String more) {
        return new ColumnType(sql + more, bytes, sort);
    }
}
