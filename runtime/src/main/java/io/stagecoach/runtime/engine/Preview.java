package io.stagecoach.runtime.engine;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The first rows that each stage emits.
 *
 * @param report how the trial went
 * @param rows for each output, as {@code id} or {@code id.output}, its rows with their values as text
 */
public record Preview(Report report, Map<String, List<Map<String, @Nullable Object>>> rows) {}
