/** Starts, watches, schedules and remembers runs. */
@NullMarked
package io.stagecoach.server.runs;

import org.jspecify.annotations.NullMarked;
