/** Chooses, divides and reads a database's tables, whole or incrementally. */
@NullMarked
package io.stagecoach.jdbc.source;

import org.jspecify.annotations.NullMarked;
