package io.stagecoach.benchmarks;

import io.stagecoach.benchmarks.Workload.Origin;
import java.nio.file.Path;
import java.util.List;

/**
 * A workload whose rows are ready to be read. Job templates use its methods by name.
 *
 * @param file holds the rows when the origin is CSV, in which case tools ignore {@code source}
 * @param checksum what {@link Layout#checksum} must give for the target afterwards
 */
record Job(Workload workload, long rows, Table source, Path file, Table target, String checksum) {
    List<Layout.Column> columns() {
        return workload.layout().columns();
    }

    boolean fromPostgresql() {
        return workload.origin() == Origin.POSTGRESQL;
    }

    boolean fromMysql() {
        return workload.origin() == Origin.MYSQL;
    }

    boolean fromCsv() {
        return workload.origin() == Origin.CSV;
    }

    /** Whether splitting the work can repay its set-up. */
    boolean large() {
        return rows >= 10_000;
    }
}
