/** The annotation processor that checks each stage's declaration and writes its service entry and descriptor. */
@NullMarked
package io.stagecoach.processor;

import org.jspecify.annotations.NullMarked;
