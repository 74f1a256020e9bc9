/** The folder of pipeline files, and what their text says. */
@NullMarked
package io.stagecoach.server.pipelines;

import org.jspecify.annotations.NullMarked;
