/** Translates a DataX job into a pipeline. */
@NullMarked
package io.stagecoach.datax;

import org.jspecify.annotations.NullMarked;
