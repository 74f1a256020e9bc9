/** The runtime as a host program sees it: start at {@link Stagecoach}. */
@NullMarked
package io.stagecoach.runtime;

import org.jspecify.annotations.NullMarked;
