package io.stagecoach.testkit;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.Operation;
import io.stagecoach.runtime.engine.RunOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Runs one stage in the real runtime.
 *
 * <pre>{@code
 * Outcome outcome = StageTester.of(Counter.class).option("limit", 2).run();
 * assertEquals(List.of(Map.of("n", 0L), Map.of("n", 1L)), outcome.rows());
 * }</pre>
 *
 * <p>The stage gets a class loader of its own, as it does when it is installed, so it shares no static field with the
 * test. The runs of one tester share their state, as those of one pipeline do.
 */
public final class StageTester {
    final TestedStage stage;
    final Map<String, Object> options = new LinkedHashMap<>();
    final Map<String, Object> settings = new LinkedHashMap<>();
    final Input input = new Input();
    final Input side = new Input();
    Path folder = Path.of("");
    Duration timeout = Duration.ofMinutes(1);

    private StageTester(TestedStage stage) {
        this.stage = stage;
        // A target may keep checkpoints under this name, in a database that other tests use too.
        settings.put("name", "test-" + UUID.randomUUID());
        settings.put("parallelism", 1);
        settings.put("retryFor", "10s");
    }

    /** A tester for a class that carries {@code @Stage}, with no earlier run behind it. */
    public static StageTester of(Class<? extends Lifecycle> stage) {
        return new StageTester(TestedStage.of(stage));
    }

    /** A row from names and values in turn. Unlike {@code Map.of}, it keeps their order and takes null. */
    public static Map<String, @Nullable Object> row(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        for (int index = 0; index < namesAndValues.length; index += 2) {
            if (!(namesAndValues[index] instanceof String name) || index + 1 == namesAndValues.length) {
                throw new IllegalArgumentException("a row is given as name, value, name, value and so on");
            }
            row.put(name, namesAndValues[index + 1]);
        }
        return row;
    }

    /** Sets an option as a pipeline would: to a map, a list, or anything whose text the file could hold. */
    public StageTester option(String name, Object value) {
        options.put(name, value);
        return this;
    }

    /** Sets one of the pipeline's settings, such as {@code batchSize}, {@code parallelism} or {@code timeZone}. */
    public StageTester setting(String name, Object value) {
        settings.put(name, value);
        return this;
    }

    /** Sets where relative paths start, which is otherwise the working directory. */
    public StageTester folder(Path start) {
        folder = start;
        return this;
    }

    /** Sets how long a run may take before it is stopped and the test fails, which is otherwise a minute. */
    public StageTester timeout(Duration limit) {
        timeout = limit;
        return this;
    }

    /** Adds inserts to the input of a processor or target. The first input after a run replaces that run's. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public final StageTester input(Map<String, ?>... rows) {
        return input(Operation.INSERT, List.of(rows));
    }

    /** Adds inserts to the input. */
    public StageTester input(List<? extends Map<String, ?>> rows) {
        return input(Operation.INSERT, rows);
    }

    /** Adds rows with the given operation to the input. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public final StageTester input(Operation operation, Map<String, ?>... rows) {
        return input(operation, List.of(rows));
    }

    /** Adds rows with the given operation to the input. */
    public StageTester input(Operation operation, List<? extends Map<String, ?>> rows) {
        stage.requireInput();
        input.add(operation, rows);
        return this;
    }

    /** Adds batches to the input, with their own types, key and operations. */
    public StageTester input(Batch first, Batch... more) {
        stage.requireInput();
        input.add(first);
        List.of(more).forEach(input::add);
        return this;
    }

    /** Adds rows to the side input of a joining processor. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public final StageTester side(Map<String, ?>... rows) {
        return side(List.of(rows));
    }

    /** Adds rows to the side input. */
    public StageTester side(List<? extends Map<String, ?>> rows) {
        stage.requireSideInput();
        side.add(Operation.INSERT, rows);
        return this;
    }

    /** Adds a batch to the side input. */
    public StageTester side(Batch batch) {
        stage.requireSideInput();
        side.add(batch);
        return this;
    }

    /**
     * Runs the stage to its end. Rejected rows don't fail the run; they are the outcome's errors.
     *
     * @throws AssertionError if the options are refused, or the run fails or overruns its timeout
     */
    public Outcome run() {
        return runAloud().succeeded();
    }

    /**
     * Runs a stage that is meant to fail, or to refuse its options.
     *
     * @throws AssertionError if the run succeeds or overruns its timeout
     */
    public Outcome runExpectingFailure() {
        Outcome outcome = runAloud();
        if (outcome.isSuccess()) {
            throw new AssertionError(stage.name() + " was expected to fail, and it succeeded.");
        }
        return outcome;
    }

    private Outcome runAloud() {
        Outcome outcome = run(Watcher.NONE);
        outcome.log().forEach(line -> System.err.println(stage.name() + ": " + line));
        return outcome;
    }

    Outcome run(Watcher watcher) {
        return Trial.start(this, watcher, RunOptions.DEFAULT).finish();
    }

    StageTester batchSize(int rows) {
        return setting("batchSize", rows);
    }
}
