package io.stagecoach.runtime.engine;

import io.stagecoach.runtime.pipeline.Problem;
import java.util.List;

/**
 * What checking a pipeline found.
 *
 * @param notes each target's guarantee, and what could not be checked
 * @param outage whether a problem is a server that could not be reached, which is no fault of the pipeline
 */
public record CheckResult(List<Problem> problems, List<String> notes, boolean outage) {}
