/** Reads rows straight from the segments of Greenplum 7, through parallel retrieve cursors. */
@NullMarked
package io.stagecoach.greenplum.retrieve;

import org.jspecify.annotations.NullMarked;
