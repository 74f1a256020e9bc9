/** Keeps checkpoints in a table, in the transaction of their rows. */
@NullMarked
package io.stagecoach.jdbc.checkpoint;

import org.jspecify.annotations.NullMarked;
