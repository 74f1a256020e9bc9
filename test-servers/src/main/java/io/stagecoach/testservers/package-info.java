/** Real database servers for tests, benchmarks and the demo. */
@NullMarked
package io.stagecoach.testservers;

import org.jspecify.annotations.NullMarked;
