/** Keeps secrets from the people who read and edit pipelines. */
@NullMarked
package io.stagecoach.server.secrets;

import org.jspecify.annotations.NullMarked;
