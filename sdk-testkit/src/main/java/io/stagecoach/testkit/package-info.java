/** Runs a stage in a unit test, and holds it to the SDK's rules. */
@NullMarked
package io.stagecoach.testkit;

import org.jspecify.annotations.NullMarked;
