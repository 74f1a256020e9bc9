package com.alibaba.datax.core.transport.transformer;

import com.alibaba.datax.common.spi.ErrorCode;
import java.util.Locale;

/** Failures of a transformer. */
public enum TransformerErrorCode implements ErrorCode {
    TRANSFORMER_NAME_ERROR,
    TRANSFORMER_DUPLICATE_ERROR,
    TRANSFORMER_NOTFOUND_ERROR,
    TRANSFORMER_CONFIGURATION_ERROR,
    TRANSFORMER_ILLEGAL_PARAMETER,
    TRANSFORMER_RUN_EXCEPTION,
    TRANSFORMER_GROOVY_INIT_EXCEPTION;

    @Override
    public String getCode() {
        return name();
    }

    @Override
    public String getDescription() {
        return name().replace('_', ' ').toLowerCase(Locale.ROOT);
    }
}
