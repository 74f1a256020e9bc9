package com.alibaba.datax.common.element;

import io.stagecoach.api.Type.Kind;
import io.stagecoach.datax.api.CurrentSpeller;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** A date, a time of day or both, whose raw data is a {@code Long} of milliseconds since 1970. */
@SuppressWarnings("JavaUtilDate")
public class DateColumn extends Column {
    private DateType subType = DateType.DATETIME;

    /** Which parts of the time count. */
    public enum DateType {
        DATE,
        TIME,
        DATETIME
    }

    public DateColumn() {
        this((Long) null);
    }

    public DateColumn(@Nullable Long millis) {
        super(millis, Type.DATE, millis == null ? 0 : Long.BYTES);
    }

    public DateColumn(@Nullable Date time) {
        this(time == null ? null : (Long) time.getTime());
    }

    public DateColumn(@Nullable Timestamp time) {
        this((Date) time);
    }

    public DateColumn(java.sql.@Nullable Date date) {
        this((Date) date);
        subType = DateType.DATE;
    }

    public DateColumn(@Nullable Time time) {
        this((Date) time);
        subType = DateType.TIME;
    }

    public DateType getSubType() {
        return subType;
    }

    public void setSubType(DateType subType) {
        this.subType = subType;
    }

    @Override
    public @Nullable Long asLong() {
        return (Long) getRawData();
    }

    @Override
    public @Nullable Date asDate() {
        return getRawData() instanceof Long millis ? new Date(millis) : null;
    }

    @Override
    public @Nullable String asString() {
        Kind kind = switch (subType) {
            case DATE -> Kind.DATE;
            case TIME -> Kind.TIME;
            case DATETIME -> Kind.TIMESTAMP;
        };
        return getRawData() instanceof Long millis ? CurrentSpeller.get().format(millis, kind) : null;
    }
}
