/** The runtime with its bundled stages, for a program that runs pipelines itself. */
@NullMarked
package io.stagecoach.embedded;

import org.jspecify.annotations.NullMarked;
