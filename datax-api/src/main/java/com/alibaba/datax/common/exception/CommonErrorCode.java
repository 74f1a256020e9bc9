package com.alibaba.datax.common.exception;

import com.alibaba.datax.common.spi.ErrorCode;
import java.util.Locale;

/** Failures that any code may meet. */
public enum CommonErrorCode implements ErrorCode {
    CONFIG_ERROR,
    CONVERT_NOT_SUPPORT,
    CONVERT_OVER_FLOW,
    RETRY_FAIL,
    RUNTIME_ERROR;

    @Override
    public String getCode() {
        return name();
    }

    @Override
    public String getDescription() {
        return name().replace('_', ' ').toLowerCase(Locale.ROOT);
    }
}
