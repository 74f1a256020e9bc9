package io.stagecoach.stage.kafka;

import io.stagecoach.api.ValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the values that Debezium and Kafka Connect encode as numbers, base64 and text. */
final class LogicalTypes {
    static final String PLAIN = "Plain";

    private static final int MAX_SCALE = 20_000;
    private static final int MAX_BITS = 1 << 20;
    private static final Pattern DECIMAL = Pattern.compile("Decimal\\((-?\\d{1,4})\\)");
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    /** The numbers that stand for PostgreSQL's infinite timestamps, whatever their unit. */
    private static final Map<Long, String> INFINITIES =
            Map.of(9223372036825200000L, "infinity", -9223372036832400000L, "-infinity");

    private static final Map<String, Reading> BY_NAME = Map.ofEntries(
            Map.entry("Date", value -> LocalDate.ofEpochDay(whole(value))),
            Map.entry("Time", value -> time(value, ChronoUnit.MILLIS)),
            Map.entry("MicroTime", value -> time(value, ChronoUnit.MICROS)),
            Map.entry("NanoTime", value -> time(value, ChronoUnit.NANOS)),
            Map.entry("Timestamp", value -> timestamp(value, ChronoUnit.MILLIS)),
            Map.entry("MicroTimestamp", value -> timestamp(value, ChronoUnit.MICROS)),
            Map.entry("NanoTimestamp", value -> timestamp(value, ChronoUnit.NANOS)),
            Map.entry("ZonedTimestamp", LogicalTypes::instant),
            Map.entry(
                    "MicroDuration",
                    value -> Duration.of(whole(value), ChronoUnit.MICROS).toString()),
            Map.entry("NanoDuration", value -> Duration.ofNanos(whole(value)).toString()),
            Map.entry("VariableScaleDecimal", LogicalTypes::variableDecimal),
            Map.entry("Bytes", LogicalTypes::bytes),
            Map.entry(PLAIN, value -> value));

    /** Turns what JSON holds into the value that it stands for. */
    interface Reading {
        Object read(Object sent);
    }

    private LogicalTypes() {}

    /** The type that the user names, for a value or an array's elements. */
    static Reading named(String name) {
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            int scale = Integer.parseInt(decimal.group(1));
            return each(value -> decimal(value, scale));
        }
        Reading reading = BY_NAME.get(name);
        if (reading == null) {
            throw new IllegalArgumentException("`logicalTypes` has no type \"" + name + "\"; there are Decimal(SCALE), "
                    + String.join(", ", new TreeSet<>(BY_NAME.keySet())));
        }
        return each(reading);
    }

    private static Reading each(Reading reading) {
        return value -> value instanceof List<?> elements
                ? elements.stream()
                        .map(element -> element == null ? null : reading.read(element))
                        .toList()
                : reading.read(value);
    }

    /** The type that a schema of Kafka Connect describes. */
    static Reading of(Map<String, @Nullable Object> schema) {
        String name = String.valueOf(schema.get("name"));
        boolean standard = name.startsWith("io.debezium.") || name.startsWith("org.apache.kafka.connect.data.");
        String simple = standard ? name.substring(name.lastIndexOf('.') + 1) : "";
        return switch (simple) {
            case "Decimal" -> value -> decimal(value, parameter(schema, "scale"));
            case "Bits" -> value -> bits(bytes(value), parameter(schema, "length"));
            default -> BY_NAME.getOrDefault(simple, value -> plain(value, schema));
        };
    }

    /** @throws ValueException if the value is not of the type */
    static Object read(Reading reading, String field, Object value) {
        try {
            return reading.read(value);
        } catch (ValueException | DateTimeException | ArithmeticException | IllegalArgumentException e) {
            throw new ValueException("field \"" + field + "\" is not of its type: " + e.getMessage());
        }
    }

    /** The schemas of a struct's fields, by name. */
    static Map<String, Map<String, @Nullable Object>> fieldsOf(@Nullable Map<String, @Nullable Object> struct) {
        Map<String, Map<String, @Nullable Object>> schemas = new HashMap<>();
        if (struct != null && struct.get("fields") instanceof List<?> fields) {
            for (Object field : fields) {
                Map<String, @Nullable Object> schema = JsonDecoder.members(field);
                if (schema != null) {
                    schemas.put(String.valueOf(schema.get("field")), schema);
                }
            }
        }
        return schemas;
    }

    private static Object plain(Object value, Map<String, @Nullable Object> schema) {
        Map<String, @Nullable Object> items = JsonDecoder.members(schema.get("items"));
        Map<String, @Nullable Object> members = JsonDecoder.members(value);
        if ("bytes".equals(schema.get("type"))) {
            return bytes(value);
        } else if (items != null && value instanceof List<?>) {
            return each(of(items)).read(value);
        } else if (members != null) {
            Map<String, @Nullable Object> read = new LinkedHashMap<>(members);
            fieldsOf(schema).forEach((name, own) -> read.computeIfPresent(name, (same, inner) -> of(own).read(inner)));
            return read;
        }
        return value;
    }

    private static long parameter(Map<String, @Nullable Object> schema, String name) {
        Map<String, @Nullable Object> parameters = JsonDecoder.members(schema.get("parameters"));
        if (parameters == null || parameters.get(name) == null) {
            throw new ValueException("its schema lacks the " + name);
        }
        return Long.parseLong(String.valueOf(parameters.get(name)));
    }

    private static long whole(@Nullable Object value) {
        if (value instanceof Long || value instanceof Integer) {
            return ((Number) value).longValue();
        }
        throw new ValueException("it is no whole number");
    }

    private static byte[] bytes(@Nullable Object value) {
        if (value instanceof String text) {
            return Base64.getDecoder().decode(text);
        }
        throw new ValueException("it is no base64 text");
    }

    /** The converter can be set to send decimals as numbers. */
    private static Object decimal(@Nullable Object value, long scale) {
        if (value instanceof Number number) {
            return new BigDecimal(number.toString());
        } else if (scale < -MAX_SCALE || scale > MAX_SCALE) {
            throw new ValueException("its scale is beyond the limit of " + MAX_SCALE);
        }
        return new BigDecimal(new BigInteger(bytes(value)), (int) scale);
    }

    private static Object variableDecimal(Object value) {
        Map<String, @Nullable Object> parts = Objects.requireNonNullElse(JsonDecoder.members(value), Map.of());
        return decimal(parts.get("value"), whole(parts.get("scale")));
    }

    private static Object time(Object value, ChronoUnit unit) {
        return LocalTime.ofNanoOfDay(Duration.of(whole(value), unit).toNanos());
    }

    private static Object timestamp(Object value, ChronoUnit unit) {
        String infinity = INFINITIES.get(whole(value));
        return infinity == null ? EPOCH.plus(whole(value), unit) : infinity;
    }

    private static Object instant(Object value) {
        return INFINITIES.containsValue(value)
                ? value
                : OffsetDateTime.parse(value.toString()).toInstant();
    }

    /** The lowest bit comes first. Without a declared length, the zeros that lead are not sent. */
    private static Object bits(byte[] bytes, long length) {
        if (length > MAX_BITS) {
            throw new ValueException("its length is not known, or is beyond the limit of " + MAX_BITS + " bits");
        }
        BitSet bits = BitSet.valueOf(bytes);
        StringBuilder text = new StringBuilder();
        for (int at = (int) Math.max(length, bits.length()) - 1; at >= 0; at--) {
            text.append(bits.get(at) ? '1' : '0');
        }
        return text.toString();
    }
}
