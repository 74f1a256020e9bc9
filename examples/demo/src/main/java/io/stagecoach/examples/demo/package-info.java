/** A first run: an installation, a dropped-in stage and a database of its own. */
@NullMarked
package io.stagecoach.examples.demo;

import org.jspecify.annotations.NullMarked;
