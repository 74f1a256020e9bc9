package io.stagecoach.benchmarks;

import java.util.function.Supplier;

/**
 * How a case's target is made ready, and its rows verified.
 *
 * @param reset empties the target before each run
 * @param afterwards an untimed command for {@code sh} that puts a run's output where {@code result} looks, or empty
 * @param result what a run left, to be compared with {@code expected}
 */
record Check(Runnable reset, String afterwards, Supplier<String> result, String expected) {}
