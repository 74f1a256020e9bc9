/** The policy file, and the guard that holds stage libraries to it inside the JVM. */
@NullMarked
package io.stagecoach.security;

import org.jspecify.annotations.NullMarked;
