package io.stagecoach.benchmarks;

import io.stagecoach.benchmarks.Workload.Origin;
import java.nio.file.Path;
import java.util.List;

/**
 * A workload whose rows are ready to be read. Job templates use its methods by name.
 *
 * @param file holds the rows when the origin is CSV or the input is a binary file, in which case tools ignore
 *     {@code source}
 * @param setUp the statements that make the target as each run finds it
 * @param brokers have a topic named like {@code source} when the origin is Kafka
 */
record Job(
        Workload workload,
        long rows,
        Table source,
        Path file,
        Table target,
        List<String> setUp,
        Expected expected,
        String brokers) {
    /** The file of error rows, in a tool's own folder. */
    static final String ERRORS = "errors.jsonl";

    /** What a run must leave: the checksum that the query gives on the target, and a number of error rows. */
    record Expected(String query, String checksum, long errorRows) {}

    Job(Workload workload, long rows, Table source, Path file, Table target, List<String> setUp, Expected expected) {
        this(workload, rows, source, file, target, setUp, expected, "");
    }

    boolean upsert() {
        return workload.goal() == Workload.Goal.UPSERT;
    }

    boolean changes() {
        return workload.goal() == Workload.Goal.CHANGES;
    }

    boolean refusals() {
        return workload.goal() == Workload.Goal.REFUSALS;
    }

    boolean hasTransformers() {
        return workload == Workload.DATAX_JOB_CHAIN;
    }

    boolean hasStep() {
        return workload.goal() == Workload.Goal.STEP;
    }

    StepJob step() {
        return new StepJob(Step.valueOf(workload.name()), source.name());
    }

    /** The columns but the key. */
    List<Layout.Column> values() {
        return columns().subList(1, columns().size());
    }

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

    boolean fromKafka() {
        return workload.origin() == Origin.KAFKA;
    }

    boolean fromDatabase() {
        return fromPostgresql() || fromMysql();
    }

    /** Whether splitting the work can repay its set-up. */
    boolean large() {
        return rows >= 10_000;
    }
}
