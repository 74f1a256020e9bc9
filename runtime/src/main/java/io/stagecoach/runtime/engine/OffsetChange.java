package io.stagecoach.runtime.engine;

import java.util.Map;
import java.util.Optional;

/**
 * New values for the offset of one split. What is left out to choose it by must leave only one choice.
 *
 * @param source the id of its source
 * @param values by name; a lone number or text has the empty name
 */
public record OffsetChange(
        Optional<String> source, Optional<String> table, Optional<String> split, Map<String, String> values) {}
