/** Trees of text, lists and maps, read from YAML or JSON with each value's place in its file. */
@NullMarked
package io.stagecoach.runtime.document;

import org.jspecify.annotations.NullMarked;
