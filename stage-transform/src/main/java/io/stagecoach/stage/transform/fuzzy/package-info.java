/** The stage that finds each row's most similar candidate. */
@NullMarked
package io.stagecoach.stage.transform.fuzzy;

import org.jspecify.annotations.NullMarked;
