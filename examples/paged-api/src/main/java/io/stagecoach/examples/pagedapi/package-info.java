/** A source that reads a paginated, rate-limited HTTP API. */
@NullMarked
package io.stagecoach.examples.pagedapi;

import org.jspecify.annotations.NullMarked;
