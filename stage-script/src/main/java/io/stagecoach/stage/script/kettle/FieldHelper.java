package io.stagecoach.stage.script.kettle;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Date;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and sets one field of a row's array. Reading converts exactly or throws. */
public final class FieldHelper implements Serializable {
    private static final long serialVersionUID = 1;

    final String name;
    private final int index;
    private final ZoneId zone;

    FieldHelper(String name, int index, ZoneId zone) {
        this.name = name;
        this.index = index;
        this.zone = zone;
    }

    public int indexOfValue() {
        return index;
    }

    public @Nullable Object getObject(@Nullable Object[] row) {
        return index < row.length ? row[index] : null;
    }

    public @Nullable String getString(@Nullable Object[] row) {
        return read(row, Type.TEXT, String.class);
    }

    public @Nullable Long getLong(@Nullable Object[] row) {
        return read(row, Type.BIGINT, Long.class);
    }

    public @Nullable Long getInteger(@Nullable Object[] row) {
        return getLong(row);
    }

    public @Nullable Double getDouble(@Nullable Object[] row) {
        return read(row, Type.DOUBLE, Double.class);
    }

    public @Nullable Double getNumber(@Nullable Object[] row) {
        return getDouble(row);
    }

    public @Nullable BigDecimal getBigDecimal(@Nullable Object[] row) {
        return read(row, Type.DECIMAL, BigDecimal.class);
    }

    public @Nullable BigDecimal getBigNumber(@Nullable Object[] row) {
        return getBigDecimal(row);
    }

    public @Nullable Boolean getBoolean(@Nullable Object[] row) {
        return read(row, Type.BOOLEAN, Boolean.class);
    }

    public byte @Nullable [] getBinary(@Nullable Object[] row) {
        return read(row, Type.BYTES, byte[].class);
    }

    public @Nullable Date getDate(@Nullable Object[] row) {
        if (getObject(row) instanceof Date date) {
            return date;
        }
        LocalDateTime time = read(row, Type.TIMESTAMP, LocalDateTime.class);
        return time == null ? null : new FieldDate(time, zone);
    }

    public void setValue(@Nullable Object[] row, @Nullable Object value) {
        row[index] = value;
    }

    private <T> @Nullable T read(@Nullable Object[] row, Type type, Class<T> wanted) {
        Object value = FieldDate.toField(getObject(row), Type.Kind.ANY, zone);
        try {
            if (value != null && !wanted.isInstance(value)) {
                value = new Conversion(Optional.of(zone)).convert(value, type);
            }
            if (value != null && !wanted.isInstance(value)) {
                throw new ValueException("it is " + value);
            }
            return wanted.cast(value);
        } catch (ValueException e) {
            throw new ValueException("field \"" + name + "\" can't be read as " + type + ": " + e.getMessage());
        }
    }
}
