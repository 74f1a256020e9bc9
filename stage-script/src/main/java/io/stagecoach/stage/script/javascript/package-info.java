/** The stage that runs JavaScript, on Rhino. */
@NullMarked
package io.stagecoach.stage.script.javascript;

import org.jspecify.annotations.NullMarked;
