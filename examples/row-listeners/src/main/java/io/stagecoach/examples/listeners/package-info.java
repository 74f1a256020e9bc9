/** A program that embeds Stagecoach. */
@NullMarked
package io.stagecoach.examples.listeners;

import org.jspecify.annotations.NullMarked;
