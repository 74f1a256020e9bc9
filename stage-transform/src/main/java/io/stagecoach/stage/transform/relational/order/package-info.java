/** The stages {@code sort} and {@code distinct}. */
@NullMarked
package io.stagecoach.stage.transform.relational.order;

import org.jspecify.annotations.NullMarked;
