/** The stages that change rows on their way, and need no permissions. */
@NullMarked
package io.stagecoach.stage.transform;

import org.jspecify.annotations.NullMarked;
