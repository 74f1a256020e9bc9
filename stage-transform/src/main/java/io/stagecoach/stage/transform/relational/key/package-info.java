/** Keys as bytes that are equal, and in order, exactly when their values are. */
@NullMarked
package io.stagecoach.stage.transform.relational.key;

import org.jspecify.annotations.NullMarked;
