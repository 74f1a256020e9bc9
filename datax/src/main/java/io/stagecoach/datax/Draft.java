package io.stagecoach.datax;

import io.stagecoach.runtime.document.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A stage of the pipeline, before it has its id and input, and the part of the job that it stands for. */
final class Draft {
    final String type;
    final Position position;
    final Map<String, Object> options = new LinkedHashMap<>();

    Draft(String type, Section origin) {
        this.type = type;
        this.position = origin.position();
    }

    /** Sets an option, unless the value is missing, an empty list or an empty map. */
    Draft with(String option, Object value) {
        Object given = value instanceof Optional<?> optional ? optional.orElse(null) : value;
        if (given != null && !given.equals(List.of()) && !given.equals(Map.of())) {
            options.put(option, given);
        }
        return this;
    }

    /** Sets an option that is false by default. */
    Draft when(boolean on, String option) {
        return on ? with(option, true) : this;
    }
}
