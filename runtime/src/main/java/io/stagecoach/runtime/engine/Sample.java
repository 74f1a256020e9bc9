package io.stagecoach.runtime.engine;

import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some rows that passed one place of a run, as a person is shown them: as short text without secrets.
 *
 * @param output the stage's output, or {@link #INPUT}
 * @param schema what the stage declared for that place; a row has its own
 */
public record Sample(String stage, String output, String dataset, Schema schema, List<Shown> rows) {
    /** Stands for the rows that a target is given. */
    public static final String INPUT = "input";

    /** One row. Its values lack the fields that it lacks. */
    public record Shown(Operation operation, Schema schema, Map<String, @Nullable Object> values) {}
}
