/** Stages that make, pace and drop rows, whatever they hold. */
@NullMarked
package io.stagecoach.stage.transform.flow;

import org.jspecify.annotations.NullMarked;
