/** The contract between a stage and the runtime: start at {@link Source}, {@link Processor} or {@link Target}. */
@NullMarked
package io.stagecoach.api;

import org.jspecify.annotations.NullMarked;
