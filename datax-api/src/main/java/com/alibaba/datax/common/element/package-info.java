/** A row and its values, as a DataX transformer sees them. */
@NullMarked
package com.alibaba.datax.common.element;

import org.jspecify.annotations.NullMarked;
