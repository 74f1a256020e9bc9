package io.stagecoach.datax.api;

import com.alibaba.datax.common.element.BoolColumn;
import com.alibaba.datax.common.element.BytesColumn;
import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.DateColumn;
import com.alibaba.datax.common.element.DateColumn.DateType;
import com.alibaba.datax.common.element.DoubleColumn;
import com.alibaba.datax.common.element.LongColumn;
import com.alibaba.datax.common.element.StringColumn;
import io.stagecoach.api.Speller;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Carries single values between a batch's columns and DataX's. */
public final class Cells {
    /** DataX reads MySQL's BIT(1) as a boolean. */
    private static final String ONE_BIT = "bit(1)";

    private Cells() {}

    /** A value as DataX has it in text; null for NULL. */
    public static @Nullable String text(io.stagecoach.api.Column values, int row, Speller speller) {
        Object value = valueAt(values, row);
        return value == null ? null : speller.text(value);
    }

    /** A value in the class that DataX has for its type. A type that DataX lacks becomes text. */
    public static Column toDataX(io.stagecoach.api.Column values, int row, Speller speller) {
        Object value = valueAt(values, row);
        Type.Kind kind = values.type().kind();
        if (value == null) {
            return nullOf(values.type());
        } else if (value instanceof Long number) {
            return new LongColumn(number);
        } else if (value instanceof Boolean truth) {
            return new BoolColumn(truth);
        } else if (value instanceof byte[] bytes) {
            return new BytesColumn(bytes);
        } else if (value instanceof Number || kind == Type.Kind.DECIMAL) {
            return new DoubleColumn(speller.text(value));
        } else if (!Speller.isTime(value)) {
            return new StringColumn(speller.text(value));
        }
        DateColumn time = new DateColumn(speller.millis(value));
        time.setSubType(
                value instanceof LocalDate
                        ? DateType.DATE
                        : value instanceof LocalTime ? DateType.TIME : DateType.DATETIME);
        return time;
    }

    private static @Nullable Object valueAt(io.stagecoach.api.Column values, int row) {
        Object value = values.get(row);
        return value != null && values.type().databaseName().equals(ONE_BIT) ? (Object) value.equals("1") : value;
    }

    private static Column nullOf(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> new BoolColumn();
            case INTEGER -> new LongColumn();
            case FLOAT, DOUBLE, DECIMAL -> new DoubleColumn();
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> new DateColumn();
            case BYTES -> new BytesColumn();
            case TEXT, UUID, JSON, DATABASE, LIST, ANY -> new StringColumn();
        };
    }

    /**
     * The value that a batch can hold.
     *
     * @throws ValueException if there is none
     */
    public static @Nullable Object fromDataX(@Nullable Column column, Speller speller) {
        Object raw = column == null ? null : column.getRawData();
        if (column == null || raw == null || raw instanceof Boolean || raw instanceof byte[]) {
            return raw;
        } else if (raw instanceof BigInteger whole) {
            return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : new BigDecimal(whole);
        } else if (column instanceof DateColumn time && raw instanceof Long millis) {
            LocalDateTime local = speller.local(millis);
            return switch (time.getSubType()) {
                case DATE -> local.toLocalDate();
                case TIME -> local.toLocalTime();
                case DATETIME -> local;
            };
        }
        String text = String.valueOf(column.asString());
        if (column instanceof DoubleColumn) {
            return text.equals("NaN") || text.endsWith("Infinity")
                    ? (Object) Double.valueOf(text)
                    : new BigDecimal(text);
        }
        for (int index = 0; index < text.length(); index++) {
            if (Character.isSurrogate(text.charAt(index)) && text.codePointAt(index++) <= Character.MAX_VALUE) {
                throw new ValueException("the text holds half of a character");
            }
        }
        return text;
    }
}
