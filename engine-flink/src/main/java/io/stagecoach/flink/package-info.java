/** Runs the runtime's tasks on Apache Flink, and knows nothing of rows. */
@NullMarked
package io.stagecoach.flink;

import org.jspecify.annotations.NullMarked;
