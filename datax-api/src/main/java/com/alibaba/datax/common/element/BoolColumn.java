package com.alibaba.datax.common.element;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A truth value, whose raw data is a {@code Boolean}. As a number it is 1 or 0. */
public class BoolColumn extends Column {
    public BoolColumn() {
        this((Boolean) null);
    }

    public BoolColumn(@Nullable Boolean truth) {
        super(truth, Type.BOOL, 1);
    }

    /** @param text {@code true} or {@code false}, in any case */
    public BoolColumn(@Nullable String text) {
        this(text == null ? null : (Boolean) truth(text));
    }

    @Override
    public @Nullable Boolean asBoolean() {
        return (Boolean) getRawData();
    }

    @Override
    public @Nullable BigDecimal asBigDecimal() {
        return getRawData() instanceof Boolean truth ? BigDecimal.valueOf(truth ? 1 : 0) : null;
    }
}
