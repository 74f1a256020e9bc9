/** Reads and writes batches as CSV and JSON, over streams. */
@NullMarked
package io.stagecoach.formats;

import org.jspecify.annotations.NullMarked;
