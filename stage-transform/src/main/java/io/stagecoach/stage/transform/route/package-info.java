/** The stages that choose an output for each row. */
@NullMarked
package io.stagecoach.stage.transform.route;

import org.jspecify.annotations.NullMarked;
