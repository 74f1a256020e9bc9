package com.alibaba.datax.common.exception;

import com.alibaba.datax.common.spi.ErrorCode;
import org.jspecify.annotations.Nullable;

/** Thrown from a transformer, it makes the row dirty, as any exception does. */
public class DataXException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable ErrorCode code;

    public DataXException(@Nullable String message) {
        this(null, message);
    }

    public DataXException(@Nullable ErrorCode code, @Nullable String message) {
        super(message);
        this.code = code;
    }

    public static DataXException asDataXException(@Nullable String message) {
        return new DataXException(message);
    }

    public static DataXException asDataXException(ErrorCode code, @Nullable String message) {
        return new DataXException(code, message);
    }

    public static DataXException asDataXException(ErrorCode code, Throwable cause) {
        return asDataXException(code, cause.toString(), cause);
    }

    /** A cause that is of this class already is returned as it is. */
    public static DataXException asDataXException(ErrorCode code, @Nullable String message, @Nullable Throwable cause) {
        if (cause instanceof DataXException own) {
            return own;
        }
        DataXException wrapped = new DataXException(code, message);
        wrapped.initCause(cause);
        return wrapped;
    }

    public @Nullable ErrorCode getErrorCode() {
        return code;
    }
}
