/** What outlives a process: checkpoints, the state folder, and batches on disk. */
@NullMarked
package io.stagecoach.runtime.state;

import org.jspecify.annotations.NullMarked;
