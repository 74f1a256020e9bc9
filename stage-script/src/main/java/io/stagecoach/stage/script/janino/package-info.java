/** The stage that runs Java, compiled by Janino. */
@NullMarked
package io.stagecoach.stage.script.janino;

import org.jspecify.annotations.NullMarked;
