package io.stagecoach.jdbc.load;

import static io.stagecoach.jdbc.dialect.BitStrings.isNumber;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Speller;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.jdbc.dialect.BitStrings;
import io.stagecoach.jdbc.writing.TargetConfig;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Brings values nearer to their column's type by a target's {@code coerce} rules. The exact conversion does the rest. */
public final class Coercion {
    private static final int NANOS_A_MILLI = 1_000_000;
    private static final Type ONE_BIT = BitStrings.type(1);

    private final TargetConfig.Coerce rules;
    private final Conversion conversion;
    private final Speller rows;
    private final Speller table;
    private final boolean movesTimes;

    Coercion(TargetConfig.Coerce rules, Conversion conversion) {
        this.rules = rules;
        this.conversion = conversion;
        ZoneId own = conversion.timeZone().orElse(ZoneOffset.UTC);
        ZoneId other = rules.timeZone().map(Speller::zone).orElse(own);
        this.rows = new Speller(rules.text(), conversion);
        this.table = new Speller(rules.text(), new Conversion(Optional.of(other)));
        this.movesTimes = !own.getRules().equals(other.getRules());
    }

    public static void check(TargetConfig.Coerce rules, Conversion conversion) {
        if (conversion.timeZone().isEmpty()) {
            throw new StageException("time-zone-needed", "`coerce` needs the pipeline setting `timeZone`.")
                    .atOption("coerce");
        }
        Coercion unused = new Coercion(rules, conversion);
    }

    /** Whether even a timestamp for a timestamp's column changes. */
    boolean movesTimes() {
        return movesTimes;
    }

    Column apply(Column values, Type type, Conversion.Failures failures) {
        if (!changes(values.type(), type)) {
            return values;
        }
        Type wanted = type.kind() == Type.Kind.TEXT ? Type.TEXT : type;
        ColumnBuilder changed = new ColumnBuilder(wanted, values.size());
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            if (value == null) {
                changed.add(values, row);
            } else if (value instanceof String special && isTime(values.type()) && isTime(type)) {
                changed.addSpecial(special);
            } else {
                try {
                    add(
                            conversion.convert(
                                    nearer(values.type().equals(ONE_BIT) ? (Object) value.equals("1") : value, type),
                                    wanted),
                            changed);
                } catch (ValueException e) {
                    failures.failed(row, String.valueOf(e.getMessage()));
                    changed.addNull();
                }
            }
        }
        return changed.build();
    }

    private static void add(@Nullable Object value, ColumnBuilder column) {
        if (value instanceof String special && column.type().kind() != Type.Kind.TEXT) {
            column.addSpecial(special);
        } else {
            column.add(value);
        }
    }

    private boolean changes(Type from, Type to) {
        Type.Kind kind = from.kind();
        boolean text = kind == Type.Kind.TEXT || kind == Type.Kind.ANY;
        return switch (to.kind()) {
            case TEXT -> isTime(from) || kind == Type.Kind.BYTES || kind == Type.Kind.ANY || from.equals(ONE_BIT);
            case DATE, TIME, TIMESTAMP_TZ -> kind != to.kind() && (text || isTime(from) || kind == Type.Kind.INTEGER);
            case TIMESTAMP -> kind == to.kind() ? movesTimes : text || isTime(from) || kind == Type.Kind.INTEGER;
            case BYTES -> text;
            case BOOLEAN -> from.equals(ONE_BIT);
            case INTEGER ->
                (text && !rules.emptyAsNull())
                        || (rules.round() && kind != Type.Kind.INTEGER && (text || isNumber(from)));
            case DECIMAL -> text && !rules.emptyAsNull();
            case FLOAT, DOUBLE ->
                (text && !rules.emptyAsNull())
                        || kind == Type.Kind.INTEGER
                        || (kind == Type.Kind.FLOAT && to.kind() != kind);
            case UUID, JSON, DATABASE, LIST, ANY -> false;
        };
    }

    private Object nearer(Object value, Type type) {
        if (type.kind() == Type.Kind.TEXT) {
            return rows.text(value);
        } else if (isTime(type)) {
            return time(value, type.kind());
        } else if (isNumber(type)) {
            return number(value, type.kind());
        }
        return type.kind() == Type.Kind.BYTES && value instanceof String text ? rows.bytes(text) : value;
    }

    private Object number(Object value, Type.Kind kind) {
        if (value.equals("") && !rules.emptyAsNull()) {
            throw new ValueException("it is empty");
        }
        if (kind == Type.Kind.INTEGER) {
            return rules.round() && conversion.convert(value, Type.DECIMAL) instanceof BigDecimal number
                    ? number.setScale(0, RoundingMode.HALF_UP)
                    : value;
        } else if (kind != Type.Kind.DECIMAL && (value instanceof Long || value instanceof Float)) {
            // By way of its digits, the float 0.1 becomes the double 0.1.
            return kind == Type.Kind.FLOAT
                    ? (Object) Float.valueOf(value.toString())
                    : (Object) Double.valueOf(value.toString());
        }
        return value;
    }

    private Object time(Object value, Type.Kind kind) {
        long millis;
        if (value instanceof String text) {
            millis = rows.parse(text);
        } else if (value instanceof Long number) {
            millis = number;
        } else if (Speller.isTime(value)) {
            millis = rows.millis(value);
        } else {
            return value;
        }
        int finer = value instanceof TemporalAccessor time && time.isSupported(NANO_OF_SECOND)
                ? time.get(NANO_OF_SECOND) % NANOS_A_MILLI
                : 0;
        if (kind == Type.Kind.TIMESTAMP_TZ) {
            return Instant.ofEpochMilli(millis).plusNanos(finer);
        }
        LocalDateTime shown = table.local(millis).plusNanos(finer);
        return kind == Type.Kind.DATE ? shown.toLocalDate() : kind == Type.Kind.TIME ? shown.toLocalTime() : shown;
    }

    private static boolean isTime(Type type) {
        Type.Kind kind = type.kind();
        return kind == Type.Kind.DATE
                || kind == Type.Kind.TIME
                || kind == Type.Kind.TIMESTAMP
                || kind == Type.Kind.TIMESTAMP_TZ;
    }
}
