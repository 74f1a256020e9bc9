package io.stagecoach.benchmarks;

import java.util.function.Supplier;

/**
 * One case of the workload {@code shapes}. The commands are for {@code sh}, in the benchmark's folder.
 *
 * @param reset empties the target before each run
 * @param afterwards an untimed command that puts a run's output where {@code result} looks
 * @param result what a run left, to be compared with {@code expected}
 */
record Shape(
        String title,
        String floor,
        String stagecoach,
        Runnable reset,
        String afterwards,
        Supplier<String> result,
        String expected) {}
