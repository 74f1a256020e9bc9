package com.alibaba.datax.common.element;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A decimal or floating-point number, whose raw data is its digits as a {@code String}. */
public class DoubleColumn extends Column {
    public DoubleColumn() {
        this((String) null);
    }

    public DoubleColumn(@Nullable String text) {
        super(text, Type.DOUBLE, text == null ? 0 : text.length());
        if (text != null && !isSpecial(text)) {
            number(text);
        }
    }

    public DoubleColumn(@Nullable BigDecimal number) {
        this(digits(number));
    }

    public DoubleColumn(@Nullable BigInteger number) {
        this(digits(number));
    }

    public DoubleColumn(@Nullable Double number) {
        this(digits(number));
    }

    public DoubleColumn(@Nullable Float number) {
        this(digits(number));
    }

    public DoubleColumn(@Nullable Long number) {
        this(digits(number));
    }

    public DoubleColumn(@Nullable Integer number) {
        this(digits(number));
    }

    @Override
    public @Nullable BigDecimal asBigDecimal() {
        return getRawData() instanceof String text ? number(text) : null;
    }

    private static @Nullable String digits(@Nullable Number value) {
        String text = Objects.toString(value, null);
        return text == null || isSpecial(text) ? text : number(text).toPlainString();
    }
}
