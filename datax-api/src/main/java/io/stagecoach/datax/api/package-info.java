/** Runs DataX's transformer classes on batches. */
@NullMarked
package io.stagecoach.datax.api;

import org.jspecify.annotations.NullMarked;
