package io.stagecoach.benchmarks;

import java.util.Locale;

/** A load into an empty table without an index. */
enum Workload {
    TABLE_COPY("Table copy", Origin.POSTGRESQL, Layout.ORDERS, Goal.SPEED),
    MYSQL("MySQL to PostgreSQL", Origin.MYSQL, Layout.ORDERS, Goal.SPEED),
    CSV("CSV load", Origin.CSV, Layout.ORDERS, Goal.SPEED),
    TEN_ROWS("Start-up", Origin.POSTGRESQL, Layout.ORDERS, Goal.SPEED),
    MANY_ROWS("Ten times the rows in a 256 MB heap", Origin.POSTGRESQL, Layout.ORDERS, Goal.MEMORY),
    WIDE_ROWS("Rows of 1 MB in a 256 MB heap", Origin.POSTGRESQL, Layout.DOCUMENTS, Goal.MEMORY);

    private final String title;
    private final Origin origin;
    private final Layout layout;
    private final Goal goal;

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
            case TABLE_COPY, MYSQL, CSV -> scale;
            case TEN_ROWS -> 10;
            case MANY_ROWS -> 10 * scale;
            case WIDE_ROWS -> Math.max(10, scale / 2_000);
        };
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
        CSV
    }

    enum Goal {
        /** Compares every tool. */
        SPEED,
        /** Shows that Stagecoach finishes in a small heap. */
        MEMORY
    }
}
