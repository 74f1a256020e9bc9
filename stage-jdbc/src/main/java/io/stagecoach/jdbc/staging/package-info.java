/** Applies rows to a table of PostgreSQL or Greenplum through a temporary table. */
@NullMarked
package io.stagecoach.jdbc.staging;

import org.jspecify.annotations.NullMarked;
