/** The HTTP API, and the checks that every request passes. */
@NullMarked
package io.stagecoach.server.http;

import org.jspecify.annotations.NullMarked;
