/** The stages that read and write database tables, whatever the dialect. */
@NullMarked
package io.stagecoach.jdbc;

import org.jspecify.annotations.NullMarked;
