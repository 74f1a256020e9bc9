/** The stages that match rows with those of a second input: {@code join}, {@code lookup} and {@code diff}. */
@NullMarked
package io.stagecoach.stage.transform.relational.join;

import org.jspecify.annotations.NullMarked;
