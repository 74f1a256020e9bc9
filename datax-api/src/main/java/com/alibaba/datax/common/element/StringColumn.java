package com.alibaba.datax.common.element;

import io.stagecoach.api.ValueException;
import io.stagecoach.datax.api.CurrentSpeller;
import java.math.BigDecimal;
import java.util.Date;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Text, whose raw data is a {@code String}. */
@SuppressWarnings("JavaUtilDate")
public class StringColumn extends Column {
    public StringColumn() {
        this(null);
    }

    public StringColumn(@Nullable String text) {
        super(text, Type.STRING, text == null ? 0 : text.length());
    }

    @Override
    public @Nullable BigDecimal asBigDecimal() {
        return getRawData() instanceof String text ? number(text) : null;
    }

    @Override
    public @Nullable Boolean asBoolean() {
        return getRawData() instanceof String text ? (Boolean) truth(text) : null;
    }

    @Override
    public @Nullable Date asDate() {
        return date(text -> CurrentSpeller.get().parse(text));
    }

    @Override
    public @Nullable Date asDate(String pattern) {
        return date(text -> CurrentSpeller.get().parse(text, List.of(pattern)));
    }

    @Override
    public byte @Nullable [] asBytes() {
        return getRawData() instanceof String text ? CurrentSpeller.get().bytes(text) : null;
    }

    private @Nullable Date date(ToLongFunction<String> parser) {
        try {
            return getRawData() instanceof String text ? new Date(parser.applyAsLong(text)) : null;
        } catch (ValueException e) {
            throw unreadable(toString(), "a date: " + e.getMessage());
        }
    }
}
