/** A transformer that knows nothing of Stagecoach. */
@NullMarked
package io.stagecoach.examples.datax;

import org.jspecify.annotations.NullMarked;
