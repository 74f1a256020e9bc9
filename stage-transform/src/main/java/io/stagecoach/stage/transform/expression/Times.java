package io.stagecoach.stage.transform.expression;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.formats.DatePattern;
import io.stagecoach.stage.transform.columns.Cast;
import io.stagecoach.stage.transform.relational.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The operators and functions on dates and times. An instant is read on the clocks of the pipeline's time zone.
 *
 * @param now when the run began
 */
record Times(Typing typing, Instant now) {
    static final String NAMES = "now year quarter month week day hour minute second date_part date date_trunc date_add"
            + " date_diff last_day make_date to_char to_date to_timestamp";

    private static final List<String> UNITS = List.of(
            "year", "quarter", "month", "week", "day", "hour", "minute", "second", "millisecond", "microsecond");

    /** The value moved by a number of units. */
    Node add(String unitName, Node amount, Node value) {
        TemporalUnit unit = unit(unitName);
        boolean kept = unit.isDateBased()
                ? value.kind() == Type.Kind.DATE
                : value.kind() == Type.Kind.TIME || value.kind() == Type.Kind.TIMESTAMP_TZ;
        Node start = kept ? value : typing.timestamp(value);
        return zonedLike(
                value,
                Node.call(
                        start.type(),
                        List.of(start, typing.integer(amount)),
                        given -> ((Temporal) given[0]).plus((Long) given[1], unit)));
    }

    /** How many whole units lie from one value to another. */
    Node between(String unitName, Node from, Node to) {
        TemporalUnit unit = unit(unitName);
        List<Node> ends = typing.comparable(List.of(from, to));
        Type.Kind kind = ends.get(0).kind();
        boolean kept = unit.isTimeBased() && (kind == Type.Kind.TIME || kind == Type.Kind.TIMESTAMP_TZ);
        return Node.call(
                Type.BIGINT,
                kept ? ends : ends.stream().map(typing::timestamp).toList(),
                given -> unit.between((Temporal) given[0], (Temporal) given[1]));
    }

    /** Turns an instant into a zone's local time, and anything else the other way. */
    Node atZone(Node value, Node zone) {
        String name = zone.constantText("a time zone");
        Typing there;
        try {
            there = new Typing(new Conversion(Optional.of(ZoneId.of(name))));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "there is no time zone \"" + name + "\"; write it like Asia/Shanghai", e);
        }
        if (value.isPliable() && value.kind() != Type.Kind.ANY) {
            throw new IllegalArgumentException("cast the text to timestamp or timestamptz first, to say which it is");
        }
        return value.kind() == Type.Kind.TIMESTAMP_TZ
                ? there.cast(value, Type.TIMESTAMP)
                : there.cast(there.timestamp(value), Type.TIMESTAMP_TZ);
    }

    Node part(String written, Node value) {
        String name = written.toLowerCase(Locale.ROOT);
        if (name.equals("epoch")) {
            Node instant = value.kind() == Type.Kind.TIMESTAMP_TZ
                    ? value
                    : atZone(typing.timestamp(value), Node.literal("UTC"));
            return Node.call(Type.BIGINT, List.of(instant), given -> ((Instant) given[0]).getEpochSecond());
        }
        TemporalField field = switch (name) {
            case "year" -> ChronoField.YEAR;
            case "isoyear" -> IsoFields.WEEK_BASED_YEAR;
            case "quarter" -> IsoFields.QUARTER_OF_YEAR;
            case "month" -> ChronoField.MONTH_OF_YEAR;
            case "week" -> IsoFields.WEEK_OF_WEEK_BASED_YEAR;
            case "day" -> ChronoField.DAY_OF_MONTH;
            case "doy" -> ChronoField.DAY_OF_YEAR;
            case "dow", "isodow" -> ChronoField.DAY_OF_WEEK;
            case "hour" -> ChronoField.HOUR_OF_DAY;
            case "minute" -> ChronoField.MINUTE_OF_HOUR;
            case "second" -> ChronoField.SECOND_OF_MINUTE;
            default ->
                throw new IllegalArgumentException("a date has no part \"" + written + "\". There are year, isoyear,"
                        + " quarter, month, week, day, doy, dow, isodow, hour, minute, second and epoch.");
        };
        boolean kept = value.kind() == (field.isTimeBased() ? Type.Kind.TIME : Type.Kind.DATE);
        return Node.call(Type.BIGINT, List.of(kept ? value : typing.timestamp(value)), given -> {
            long number = ((TemporalAccessor) given[0]).getLong(field);
            return name.equals("dow") ? number % 7 : number;
        });
    }

    @Nullable
    Node function(Call call) {
        return switch (call.name()) {
            case "now", "current_timestamp" -> current(call);
            case "localtimestamp" -> typing.timestamp(current(call));
            case "current_date" -> date(current(call));
            case "year", "quarter", "month", "week", "day", "hour", "minute", "second" ->
                part(call.name(), call.takes(1, 1).get(0));
            case "date_part" -> part(call.takes(2, 2).get(0).constantText("the part"), call.get(1));
            case "date" -> date(call.takes(1, 1).get(0));
            case "date_trunc" -> truncate(call.takes(2, 2).get(0).constantText("the unit"), call.get(1));
            case "date_add" -> add(call.takes(3, 3).get(0).constantText("the unit"), call.get(1), call.get(2));
            case "date_diff" -> between(call.takes(3, 3).get(0).constantText("the unit"), call.get(1), call.get(2));
            case "last_day" ->
                call.of(
                        Type.DATE,
                        "s",
                        given -> ((LocalDateTime) given[0]).toLocalDate().with(TemporalAdjusters.lastDayOfMonth()));
            case "make_date" ->
                call.of(
                        Type.DATE,
                        "iii",
                        given -> LocalDate.of(
                                Math.toIntExact((Long) given[0]),
                                Math.toIntExact((Long) given[1]),
                                Math.toIntExact((Long) given[2])));
            case "to_char" -> {
                Node value = call.takes(2, 2).get(0);
                yield formatted(value.kind() == Type.Kind.TIME ? value : typing.timestamp(value), Type.TEXT, call);
            }
            case "to_date" -> formatted(typing.text(call.takes(2, 2).get(0)), Type.DATE, call);
            case "to_timestamp" ->
                call.takes(1, 2).size() == 1
                        ? fromEpoch(call.get(0))
                        : formatted(typing.text(call.get(0)), Type.TIMESTAMP, call);
            default -> null;
        };
    }

    private Node current(Call call) {
        call.takes(0, 0);
        return Node.literal(now);
    }

    private Node date(Node value) {
        return Node.call(
                Type.DATE, List.of(typing.timestamp(value)), given -> ((LocalDateTime) given[0]).toLocalDate());
    }

    private Node formatted(Node value, Type type, Call call) {
        return typing.cast(value, new Cast(type, new DatePattern(call.get(1).constantText("the format"))));
    }

    private Node fromEpoch(Node seconds) {
        return Node.call(Type.TIMESTAMP_TZ, List.of(typing.cast(typing.number(seconds), Type.DECIMAL)), given -> {
            BigDecimal exact = Decimals.bounded((BigDecimal) given[0]);
            BigDecimal whole = exact.setScale(0, RoundingMode.FLOOR);
            return Instant.ofEpochSecond(
                    whole.longValueExact(),
                    exact.subtract(whole).movePointRight(9).longValue());
        });
    }

    private Node truncate(String unitName, Node value) {
        TemporalUnit unit = unit(unitName);
        Node start = Node.call(Type.TIMESTAMP, List.of(typing.timestamp(value)), given -> {
            LocalDateTime time = (LocalDateTime) given[0];
            return unit.isTimeBased()
                    ? time.truncatedTo(unit)
                    : firstDay(time.toLocalDate(), unit).atStartOfDay();
        });
        return value.kind() == Type.Kind.DATE ? date(start) : zonedLike(value, start);
    }

    private static LocalDate firstDay(LocalDate day, TemporalUnit unit) {
        if (unit.equals(ChronoUnit.YEARS)) {
            return day.withDayOfYear(1);
        } else if (unit.equals(IsoFields.QUARTER_YEARS)) {
            return day.with(IsoFields.DAY_OF_QUARTER, 1);
        } else if (unit.equals(ChronoUnit.MONTHS)) {
            return day.withDayOfMonth(1);
        }
        return unit.equals(ChronoUnit.WEEKS) ? day.with(DayOfWeek.MONDAY) : day;
    }

    private Node zonedLike(Node original, Node result) {
        return original.kind() == Type.Kind.TIMESTAMP_TZ ? typing.cast(result, Type.TIMESTAMP_TZ) : result;
    }

    private static TemporalUnit unit(String written) {
        String name = StringUtils.stripEnd(written.toLowerCase(Locale.ROOT), "s");
        if (!UNITS.contains(name)) {
            throw new IllegalArgumentException("there is no unit \"" + written + "\"." + Names.offer(name, UNITS));
        }
        return name.equals("quarter")
                ? IsoFields.QUARTER_YEARS
                : ChronoUnit.valueOf(
                        name.replace("isecond", "i").replace("osecond", "o").toUpperCase(Locale.ROOT) + "S");
    }
}
