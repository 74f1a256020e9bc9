/** Any other database, through plain JDBC and a driver that the operator installed. */
@NullMarked
package io.stagecoach.jdbc.generic;

import org.jspecify.annotations.NullMarked;
