/** PostgreSQL, read and written by COPY. */
@NullMarked
package io.stagecoach.jdbc.postgres;

import org.jspecify.annotations.NullMarked;
