/** The stagecoach command: it hosts the runtime and shows what happens. */
@NullMarked
package io.stagecoach.cli;

import org.jspecify.annotations.NullMarked;
