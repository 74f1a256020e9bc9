/** Starts a real HBase in a child JVM, so that its jars meet no test's class path. */
@NullMarked
package io.stagecoach.testhbase;

import org.jspecify.annotations.NullMarked;
