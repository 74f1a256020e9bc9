/** What the stages that sort, group and join rows have in common. */
@NullMarked
package io.stagecoach.stage.transform.relational;

import org.jspecify.annotations.NullMarked;
