/** The classes that a custom transformer extends. */
@NullMarked
package com.alibaba.datax.transformer;

import org.jspecify.annotations.NullMarked;
