/** Puts a server together: its token, its parts, and their start and end. */
@NullMarked
package io.stagecoach.server;

import org.jspecify.annotations.NullMarked;
