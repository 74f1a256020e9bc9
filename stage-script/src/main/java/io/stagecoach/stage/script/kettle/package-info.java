/** What the body of a Kettle user-defined Java class sees, under the names that it expects. */
@NullMarked
package io.stagecoach.stage.script.kettle;

import org.jspecify.annotations.NullMarked;
