/** The stage that adds a table's columns to the rows that match its keys. */
@NullMarked
package io.stagecoach.jdbc.lookup;

import org.jspecify.annotations.NullMarked;
