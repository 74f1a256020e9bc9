/** The transformers of DataX, and its rules for the values in text files. */
@NullMarked
package io.stagecoach.stage.transform.datax;

import org.jspecify.annotations.NullMarked;
