/** The stages that add, change or take apart fields. */
@NullMarked
package io.stagecoach.stage.transform.fields;

import org.jspecify.annotations.NullMarked;
