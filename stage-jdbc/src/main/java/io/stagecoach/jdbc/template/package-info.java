/** Turns an option's SQL into statements in which substituted values stay values. */
@NullMarked
package io.stagecoach.jdbc.template;

import org.jspecify.annotations.NullMarked;
