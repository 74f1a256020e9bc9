/** A record that a transformer can make. */
@NullMarked
package com.alibaba.datax.core.transport.record;

import org.jspecify.annotations.NullMarked;
