package io.stagecoach.benchmarks;

import java.nio.file.Path;
import java.time.Duration;

/**
 * What every benchmark works with.
 *
 * @param home the distribution
 * @param directory a folder for job files, logs and data
 * @param pause how long to wait after warm-up runs
 */
record Bench(
        Installations installations,
        Databases databases,
        Meter meter,
        Path home,
        Path directory,
        int repeats,
        Duration pause) {
    Path launcher() {
        return home.resolve(Stagecoach.LAUNCHER);
    }

    /** A benchmark's Markdown, and whether a run failed or loaded wrong rows. */
    record Result(String markdown, boolean failed) {}
}
