/** Text functions that count in code points, and regular expressions that run in linear time. */
@NullMarked
package io.stagecoach.stage.transform.text;

import org.jspecify.annotations.NullMarked;
