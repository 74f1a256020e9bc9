package com.alibaba.datax.common.element;

import com.alibaba.datax.common.exception.CommonErrorCode;
import com.alibaba.datax.common.exception.DataXException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/**
 * One value of a record. Each conversion gives null for NULL, and throws a {@link DataXException} if the value has no such
 * form.
 */
public abstract class Column {
    /** No number has more digits before or after its point, so that an exponent can't fill the memory. */
    private static final int MOST_DIGITS = 131_072;

    private @Nullable Object rawData;
    private Type type;
    private int byteSize;

    /** The kinds of value. */
    public enum Type {
        BAD,
        NULL,
        INT,
        LONG,
        DOUBLE,
        STRING,
        BOOL,
        DATE,
        BYTES
    }

    public Column(@Nullable Object rawData, Type type, int byteSize) {
        this.rawData = rawData;
        this.type = type;
        this.byteSize = byteSize;
    }

    /** Null for NULL. */
    public @Nullable Object getRawData() {
        return rawData;
    }

    public Type getType() {
        return type;
    }

    public int getByteSize() {
        return byteSize;
    }

    protected void setRawData(@Nullable Object rawData) {
        this.rawData = rawData;
    }

    protected void setType(Type type) {
        this.type = type;
    }

    protected void setByteSize(int byteSize) {
        this.byteSize = byteSize;
    }

    public @Nullable String asString() {
        return rawData == null ? null : rawData.toString();
    }

    public @Nullable BigDecimal asBigDecimal() {
        requireNull("a number");
        return null;
    }

    /** The number without its fraction. */
    public @Nullable BigInteger asBigInteger() {
        BigDecimal number = asBigDecimal();
        return number == null ? null : number.toBigInteger();
    }

    /** The number without its fraction. */
    public @Nullable Long asLong() {
        BigInteger whole = asBigInteger();
        if (whole != null && whole.bitLength() >= Long.SIZE) {
            throw new DataXException(CommonErrorCode.CONVERT_OVER_FLOW, whole + " does not fit 64 bits");
        }
        return whole == null ? null : whole.longValue();
    }

    public @Nullable Double asDouble() {
        if (rawData instanceof String text && isSpecial(text)) {
            return Double.valueOf(text);
        }
        BigDecimal number = asBigDecimal();
        return number == null ? null : number.doubleValue();
    }

    public @Nullable Boolean asBoolean() {
        requireNull("a boolean");
        return null;
    }

    public @Nullable Date asDate() {
        requireNull("a date");
        return null;
    }

    /** @param pattern how to read the value, if it is text */
    public @Nullable Date asDate(String pattern) {
        return asDate();
    }

    public byte @Nullable [] asBytes() {
        requireNull("bytes");
        return null;
    }

    @Override
    public String toString() {
        return String.valueOf(asString());
    }

    private void requireNull(String wanted) {
        if (rawData != null) {
            throw unreadable(toString(), wanted);
        }
    }

    static boolean isSpecial(String text) {
        return text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity");
    }

    static BigDecimal number(String text) {
        try {
            BigDecimal number = text.length() > MOST_DIGITS ? null : new BigDecimal(text);
            if (number != null && Math.abs((long) number.scale()) <= MOST_DIGITS) {
                return number;
            }
        } catch (NumberFormatException e) {
            throw unreadable(text, "a number");
        }
        throw new DataXException(CommonErrorCode.CONVERT_OVER_FLOW, "a number may have " + MOST_DIGITS + " digits");
    }

    static boolean truth(String text) {
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw unreadable(text, "a boolean");
        }
        return Boolean.parseBoolean(text);
    }

    static DataXException unreadable(String text, String wanted) {
        return new DataXException(CommonErrorCode.CONVERT_NOT_SUPPORT, "\"" + text + "\" can't be read as " + wanted);
    }
}
