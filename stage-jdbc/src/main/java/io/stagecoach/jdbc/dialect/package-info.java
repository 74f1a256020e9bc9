/** What a kind of database has to supply, and the parts that dialects share. */
@NullMarked
package io.stagecoach.jdbc.dialect;

import org.jspecify.annotations.NullMarked;
