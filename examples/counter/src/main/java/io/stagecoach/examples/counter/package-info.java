/** The smallest stage library. */
@NullMarked
package io.stagecoach.examples.counter;

import org.jspecify.annotations.NullMarked;
