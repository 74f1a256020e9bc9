/** Runs a checked pipeline: lanes, writers, error rows, commits and recovery. */
@NullMarked
package io.stagecoach.runtime.engine;

import org.jspecify.annotations.NullMarked;
