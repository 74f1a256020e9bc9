/** A pipeline as its author wrote it, and the checking that turns it into a graph of stages with bound options. */
@NullMarked
package io.stagecoach.runtime.pipeline;

import org.jspecify.annotations.NullMarked;
