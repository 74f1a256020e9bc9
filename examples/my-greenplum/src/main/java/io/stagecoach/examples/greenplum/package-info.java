/** A Greenplum source and target of one's own, on plain JDBC. */
@NullMarked
package io.stagecoach.examples.greenplum;

import org.jspecify.annotations.NullMarked;
