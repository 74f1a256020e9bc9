/** Code that the tests load as a stage library, so it sees nothing but the JDK. */
@NullMarked
package io.stagecoach.security.library;

import org.jspecify.annotations.NullMarked;
