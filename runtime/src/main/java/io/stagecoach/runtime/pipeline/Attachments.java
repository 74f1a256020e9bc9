package io.stagecoach.runtime.pipeline;

import io.stagecoach.runtime.library.StageType;
import java.util.List;
import java.util.Map;

/**
 * What a program adds to a pipeline and no file can hold, by the ids of stages.
 *
 * @param stages the program's own stages
 */
public record Attachments(Map<String, StageType> stages, List<Map.Entry<String, RowListener>> listeners) {
    static final Attachments NONE = new Attachments(Map.of(), List.of());

    public Attachments {
        stages = Map.copyOf(stages);
        listeners = List.copyOf(listeners);
    }
}
