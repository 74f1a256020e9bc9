/** SQL expressions: parsed by JSqlParser, typed here, and evaluated a column at a time. */
@NullMarked
package io.stagecoach.stage.transform.expression;

import org.jspecify.annotations.NullMarked;
