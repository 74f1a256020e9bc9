/** Finds the tables, columns and fields that options name. */
@NullMarked
package io.stagecoach.jdbc.naming;

import org.jspecify.annotations.NullMarked;
