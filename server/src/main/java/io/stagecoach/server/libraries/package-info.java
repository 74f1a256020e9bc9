/** Keeps the libraries and the policy in step with their files. */
@NullMarked
package io.stagecoach.server.libraries;

import org.jspecify.annotations.NullMarked;
