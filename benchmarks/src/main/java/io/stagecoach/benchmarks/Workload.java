package io.stagecoach.benchmarks;

import java.util.Locale;

/** What the tools are timed on. */
enum Workload {
    TABLE_COPY("Table copy", Origin.POSTGRESQL, Layout.ORDERS, Goal.SPEED),
    MYSQL("MySQL to PostgreSQL", Origin.MYSQL, Layout.ORDERS, Goal.SPEED),
    CSV("CSV load", Origin.CSV, Layout.ORDERS, Goal.SPEED),
    TEN_ROWS("Start-up", Origin.POSTGRESQL, Layout.ORDERS, Goal.SPEED),
    MANY_ROWS("Ten times the rows in a 256 MB heap", Origin.POSTGRESQL, Layout.ORDERS, Goal.MEMORY),
    WIDE_ROWS("Rows of 1 MB in a 256 MB heap", Origin.POSTGRESQL, Layout.DOCUMENTS, Goal.MEMORY),
    ROW_API("Third-party sources, isolation and the guard", Origin.POSTGRESQL, Layout.REPEATING_ORDERS, Goal.SDK),
    ROW_API_START("Start-up with isolation and the guard", Origin.POSTGRESQL, Layout.REPEATING_ORDERS, Goal.SDK),
    KAFKA("JSON messages from Kafka", Origin.KAFKA, Layout.ORDERS, Goal.MESSAGES),
    DATAX_JOB("One DataX job file", Goal.JOB),
    DATAX_JOB_CHAIN("One DataX job file with five transformers", Goal.JOB),
    UPSERT("Upsert, half of them new", Goal.UPSERT),
    CHANGES("Inserts, updates and deletes", Goal.CHANGES),
    REFUSED_CHECK("1% refused by a CHECK", Goal.REFUSALS),
    REFUSED_KEY("1% refused by a primary key", Goal.REFUSALS),
    REFUSED_CHECK_MYSQL("1% refused by a CHECK in MySQL", Goal.REFUSALS),
    REFUSED_KEY_MYSQL("1% refused by a primary key in MySQL", Goal.REFUSALS),
    LOOKUP("Lookup among 100,000 rows", Goal.STEP),
    JOIN("Join with as many rows", Goal.STEP),
    DIFF("Diff with as many rows", Goal.STEP),
    GROUP("Group by 100,000 keys", Goal.STEP),
    SORT("Sort by text", Goal.STEP),
    JAVASCRIPT("JavaScript", Goal.STEP);

    private final String title;
    private final Origin origin;
    private final Layout layout;
    private final Goal goal;

    Workload(String title, Goal goal) {
        this(title, Origin.POSTGRESQL, Layout.ORDERS, goal);
    }

    Workload(String title, Origin origin, Layout layout, Goal goal) {
        this.title = title;
        this.origin = origin;
        this.layout = layout;
        this.goal = goal;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String title(long scale) {
        return String.format(Locale.ROOT, "%s (%,d rows)", title, rows(scale));
    }

    /** The rows that this workload moves when {@code --rows} is {@code scale}. */
    long rows(long scale) {
        return switch (this) {
            case TABLE_COPY, MYSQL, CSV, ROW_API, REFUSED_CHECK, REFUSED_KEY -> scale;
            case DATAX_JOB, DATAX_JOB_CHAIN -> scale;
            case LOOKUP, JOIN, DIFF, GROUP, SORT, JAVASCRIPT -> scale;
            case UPSERT, REFUSED_CHECK_MYSQL, REFUSED_KEY_MYSQL -> Math.max(1, scale / 4);
            case KAFKA -> Math.max(1, scale / 2);
            case CHANGES -> Math.max(1, scale / 10);
            case TEN_ROWS, ROW_API_START -> 10;
            case MANY_ROWS -> 10 * scale;
            case WIDE_ROWS -> Math.max(10, scale / 2_000);
        };
    }

    boolean intoMysql() {
        return this == REFUSED_CHECK_MYSQL || this == REFUSED_KEY_MYSQL;
    }

    boolean hasDuplicates() {
        return this == REFUSED_KEY || this == REFUSED_KEY_MYSQL;
    }

    Origin origin() {
        return origin;
    }

    Layout layout() {
        return layout;
    }

    Goal goal() {
        return goal;
    }

    /** Where the rows are read from. */
    enum Origin {
        POSTGRESQL,
        MYSQL,
        CSV,
        KAFKA
    }

    enum Goal {
        /** Compares every tool on a load into an empty table without an index. */
        SPEED,
        /** Shows that Stagecoach finishes such a load in a small heap. */
        MEMORY,
        /** Compares the bundled source with a third party's, in and out of a child process, and with no guard. */
        SDK,
        /** Compares the tools that read Kafka, on such a load. */
        MESSAGES,
        /** Compares DataX and Stagecoach on the same job file. */
        JOB,
        /** Compares the tools' own upserts into a table with a primary key. */
        UPSERT,
        /** Compares Stagecoach with single-row statements, on rows that each carry an operation. */
        CHANGES,
        /** Compares a load of which the server refuses some rows with one of which it refuses none. */
        REFUSALS,
        /** Compares a {@link Step} with Hop's own. */
        STEP
    }
}
