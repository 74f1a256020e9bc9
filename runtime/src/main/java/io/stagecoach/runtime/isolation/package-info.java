/** Runs a library in a confined child JVM, and forwards the SDK's calls to it and back. */
@NullMarked
package io.stagecoach.runtime.isolation;

import org.jspecify.annotations.NullMarked;
