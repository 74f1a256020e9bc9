/** What all parts of the API share: its JSON and its refusals. */
@NullMarked
package io.stagecoach.server.wire;

import org.jspecify.annotations.NullMarked;
