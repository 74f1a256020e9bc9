/** The stage that runs Groovy. */
@NullMarked
package io.stagecoach.stage.script.groovy;

import org.jspecify.annotations.NullMarked;
