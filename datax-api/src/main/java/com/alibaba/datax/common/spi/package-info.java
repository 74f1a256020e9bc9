/** What names a kind of failure. */
@NullMarked
package com.alibaba.datax.common.spi;

import org.jspecify.annotations.NullMarked;
