/** Finds stage libraries, gives each a class loader of its own, and reads what their stages declare. */
@NullMarked
package io.stagecoach.runtime.library;

import org.jspecify.annotations.NullMarked;
