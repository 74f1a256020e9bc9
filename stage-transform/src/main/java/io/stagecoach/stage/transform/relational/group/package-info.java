/** The stage {@code group} and its aggregates. */
@NullMarked
package io.stagecoach.stage.transform.relational.group;

import org.jspecify.annotations.NullMarked;
