package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.jdbc.dialect.Columns;
import io.stagecoach.jdbc.dialect.Rows;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Values as text that PostgreSQL reads. That is the SDK's spelling, but for arrays and years outside 1 to 9999. */
final class TextValues {
    private static final long YEAR_ONE = -719_162;
    private static final long YEAR_TEN_THOUSAND = 2_932_897;

    private static final MathContext DOUBLE_DIGITS = new MathContext(17);

    private TextValues() {}

    static Column[] of(Rows rows, Conversion conversion) {
        Column[] texts = new Column[rows.values().size()];
        for (int index = 0; index < texts.length; index++) {
            texts[index] = of(rows.values().get(index), conversion);
        }
        return texts;
    }

    static Column of(Column values, Conversion conversion) {
        Type.Kind kind = values.type().kind();
        if (kind == Type.Kind.TEXT || PostgresTypes.heldAsText(values.type())) {
            return values;
        }
        if (kind == Type.Kind.DOUBLE) {
            return Columns.map(values, Type.TEXT, number -> inFull((Double) number));
        }
        if ((kind == Type.Kind.DATE || kind == Type.Kind.TIMESTAMP || kind == Type.Kind.TIMESTAMP_TZ)
                && !inUsualYears(values, kind == Type.Kind.DATE ? 1 : Epoch.MICROS_PER_DAY)) {
            return Columns.map(values, Type.TEXT, value -> inAnyYear(value, conversion));
        }
        return conversion.convert(values, Type.TEXT, (row, reason) -> {
            throw new ValueException("a value of " + values.type() + " can't be written as text: " + reason);
        });
    }

    /** Greenplum 6 rounds twice as it reads a double, and may miss by one bit unless it is given all 17 digits. */
    private static String inFull(double number) {
        return number == 0 || !Double.isFinite(number)
                ? Double.toString(number)
                : new BigDecimal(number, DOUBLE_DIGITS).toString();
    }

    private static boolean inUsualYears(Column values, long day) {
        for (int row = 0; row < values.size(); row++) {
            if (values.isPacked(row)
                    ? values.packed(row) < YEAR_ONE * day || values.packed(row) >= YEAR_TEN_THOUSAND * day
                    : !values.isNull(row)) {
                return false;
            }
        }
        return true;
    }

    private static Object inAnyYear(Object value, Conversion conversion) {
        if (value instanceof String special) {
            return special;
        }
        LocalDateTime time = value instanceof LocalDate date
                ? date.atStartOfDay()
                : LocalDateTime.ofInstant(Epoch.instant(value), ZoneOffset.UTC);
        int year = time.getYear();
        return String.format(
                Locale.ROOT,
                "%04d-%02d-%02d %s%s%s",
                year > 0 ? year : 1 - year,
                time.getMonthValue(),
                time.getDayOfMonth(),
                conversion.convert(time.toLocalTime(), Type.TEXT),
                value instanceof Instant ? "+00" : "",
                year > 0 ? "" : " BC");
    }

    /** The values, with each list written as an array, and each text that holds a JSON array too. */
    static Column listsAsArrays(Column values, Conversion conversion) {
        Type.Kind kind = values.type().kind();
        if (kind == Type.Kind.TEXT || kind == Type.Kind.JSON) {
            return Columns.map(values, Type.TEXT, text -> asArray(text, conversion));
        }
        return kind == Type.Kind.LIST || kind == Type.Kind.ANY
                ? Columns.map(values, Type.ANY, value -> asArray(value, conversion))
                : values;
    }

    private static Object asArray(Object value, Conversion conversion) {
        if (value instanceof String text
                && text.stripLeading().startsWith("[")
                && text.stripTrailing().endsWith("]")) {
            try {
                return element(conversion.convert(text, Type.list(Type.ANY)), conversion);
            } catch (ValueException notJson) {
                // The server refuses it, with its own reason.
                return text;
            }
        }
        return value instanceof List ? element(value, conversion) : value;
    }

    private static String element(@Nullable Object value, Conversion conversion) {
        if (value instanceof List<?> elements) {
            StringJoiner array = new StringJoiner(",", "{", "}");
            for (Object element : elements) {
                array.add(element(element, conversion));
            }
            return array.toString();
        }
        if (value == null) {
            return "NULL";
        }
        String text = String.valueOf(conversion.convert(value, Type.TEXT));
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
