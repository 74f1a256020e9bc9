package io.stagecoach.benchmarks;

import java.io.IOException;
import java.sql.SQLException;

/**
 * A stage, format or operation that is timed on the usual table.
 *
 * @param divisor for one that is slow by nature, how many times fewer rows it gets
 */
record Feature(String id, int divisor, Maker maker) {
    Feature(String id, Maker maker) {
        this(id, 1, maker);
    }

    /** Prepares the feature's input at one size. */
    interface Maker {
        Case make(FeatureFixtures fixtures) throws IOException, SQLException, InterruptedException;
    }

    /**
     * @param floor a command for {@link Trials#shell} that leaves the same rows with the databases' own tools
     * @param pipeline YAML without a name
     * @param job the same as a DataX job, or empty if DataX can't say it
     */
    record Case(String floor, String pipeline, String job, Check check) {
        Case withJob(String other) {
            return new Case(floor, pipeline, other, check);
        }
    }
}
