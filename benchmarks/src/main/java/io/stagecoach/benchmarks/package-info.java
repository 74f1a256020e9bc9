/** Times Stagecoach, its peers and the database's own floor as whole processes, and verifies what each one loaded. */
@NullMarked
package io.stagecoach.benchmarks;

import org.jspecify.annotations.NullMarked;
