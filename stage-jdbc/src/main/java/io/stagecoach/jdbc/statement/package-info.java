/** The stage that runs a user's SQL in a transaction that commits with the run. */
@NullMarked
package io.stagecoach.jdbc.statement;

import org.jspecify.annotations.NullMarked;
