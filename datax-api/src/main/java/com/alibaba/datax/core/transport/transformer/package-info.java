/** Error codes and functions for transformers. */
@NullMarked
package com.alibaba.datax.core.transport.transformer;

import org.jspecify.annotations.NullMarked;
