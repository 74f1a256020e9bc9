/** What Greenplum adds to the PostgreSQL dialect, and the stages that bear its name. */
@NullMarked
package io.stagecoach.greenplum;

import org.jspecify.annotations.NullMarked;
