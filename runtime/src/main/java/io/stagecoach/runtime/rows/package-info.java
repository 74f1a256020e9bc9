/** Turns the rows that a stage adds one by one into batches. */
@NullMarked
package io.stagecoach.runtime.rows;

import org.jspecify.annotations.NullMarked;
