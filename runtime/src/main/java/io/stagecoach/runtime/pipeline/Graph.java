package io.stagecoach.runtime.pipeline;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A pipeline that is sound on paper.
 *
 * @param parameters those that tell its checkpoints apart
 * @param unusedParameters those that were given and that nothing refers to
 * @param stages each after its inputs, and otherwise in the order of the file
 */
public record Graph(
        Settings settings, Map<String, String> parameters, Set<String> unusedParameters, List<StageNode> stages) {}
