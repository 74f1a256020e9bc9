/** The exception that DataX transformers throw. */
@NullMarked
package com.alibaba.datax.common.exception;

import org.jspecify.annotations.NullMarked;
