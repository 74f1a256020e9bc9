package com.alibaba.datax.common.element;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** A whole number of any size, whose raw data is a {@code BigInteger}. */
@SuppressWarnings("JavaUtilDate")
public class LongColumn extends Column {
    public LongColumn() {
        this((BigInteger) null);
    }

    public LongColumn(@Nullable BigInteger number) {
        super(number, Type.LONG, number == null ? 0 : Long.BYTES);
    }

    public LongColumn(@Nullable Long number) {
        this(number == null ? null : BigInteger.valueOf(number));
    }

    public LongColumn(@Nullable Integer number) {
        this(number == null ? null : BigInteger.valueOf(number));
    }

    /** A fraction is dropped. */
    public LongColumn(@Nullable String text) {
        this(text == null ? null : number(text).toBigInteger());
    }

    @Override
    public @Nullable BigInteger asBigInteger() {
        return (BigInteger) getRawData();
    }

    @Override
    public @Nullable BigDecimal asBigDecimal() {
        return getRawData() instanceof BigInteger number ? new BigDecimal(number) : null;
    }

    /** True unless it is zero. */
    @Override
    public @Nullable Boolean asBoolean() {
        return getRawData() instanceof BigInteger number ? (Boolean) (number.signum() != 0) : null;
    }

    /** The time so many milliseconds after 1970. */
    @Override
    public @Nullable Date asDate() {
        Long millis = asLong();
        return millis == null ? null : new Date(millis);
    }
}
