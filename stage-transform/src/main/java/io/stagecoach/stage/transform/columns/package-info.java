/** What the row-by-row stages share: finding fields, casting columns and rejecting rows. */
@NullMarked
package io.stagecoach.stage.transform.columns;

import org.jspecify.annotations.NullMarked;
