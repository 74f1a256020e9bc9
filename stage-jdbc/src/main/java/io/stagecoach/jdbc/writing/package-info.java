/** The database target: its options, its transactions, and the tables that it finds or makes. */
@NullMarked
package io.stagecoach.jdbc.writing;

import org.jspecify.annotations.NullMarked;
