/** What the engine asks of a cluster: to start tasks, and to carry their bytes. */
@NullMarked
package io.stagecoach.runtime.cluster;

import org.jspecify.annotations.NullMarked;
