/** Holds rows in memory while the budget lasts, and on disk after that. */
@NullMarked
package io.stagecoach.stage.transform.relational.spill;

import org.jspecify.annotations.NullMarked;
