/** Fits one table's rows to its columns and sends them, so that a refused row becomes an error row. */
@NullMarked
package io.stagecoach.jdbc.load;

import org.jspecify.annotations.NullMarked;
