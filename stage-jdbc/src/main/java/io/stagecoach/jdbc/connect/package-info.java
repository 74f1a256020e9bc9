/** Opens and keeps the sessions of stages. */
@NullMarked
package io.stagecoach.jdbc.connect;

import org.jspecify.annotations.NullMarked;
