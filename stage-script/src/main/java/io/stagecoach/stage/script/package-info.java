/** What the script stages share: their text, their limits and their declared fields. */
@NullMarked
package io.stagecoach.stage.script;

import org.jspecify.annotations.NullMarked;
