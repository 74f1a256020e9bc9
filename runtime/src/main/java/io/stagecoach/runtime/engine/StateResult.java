package io.stagecoach.runtime.engine;

import java.util.Optional;

/**
 * What came of showing or changing a checkpoint.
 *
 * @param state the checkpoint afterwards, if the report tells of success
 */
public record StateResult(Report report, Optional<SavedState> state) {}
