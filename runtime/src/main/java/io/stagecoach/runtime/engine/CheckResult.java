package io.stagecoach.runtime.engine;

import io.stagecoach.runtime.pipeline.Problem;
import java.util.List;

/**
 * What checking a pipeline found.
 *
 * @param notes each target's guarantee, and what could not be checked
 */
public record CheckResult(List<Problem> problems, List<String> notes) {}
