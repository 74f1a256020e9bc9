/** Loads through external tables, whose rows the segments fetch from this process by the gpfdist protocol. */
@NullMarked
package io.stagecoach.greenplum.gpfdist;

import org.jspecify.annotations.NullMarked;
