package io.stagecoach.api;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;

/** Types, columns and seeded values for the tests. */
final class Samples {
    static final Conversion CONVERSION = new Conversion(Optional.of(ZoneId.of("America/New_York")));

    static final List<Type> TYPES = List.of(
            Type.BOOLEAN,
            Type.SMALLINT,
            Type.INTEGER,
            Type.BIGINT,
            Type.FLOAT,
            Type.DOUBLE,
            Type.DECIMAL,
            Type.decimal(12, 2),
            Type.decimal(30, 10),
            Type.decimal(3, 5),
            Type.decimal(5, -2),
            Type.decimal(18, 0),
            Type.DATE,
            Type.TIME,
            Type.TIMESTAMP,
            Type.TIMESTAMP_TZ,
            Type.TEXT,
            Type.text(4),
            Type.BYTES,
            Type.UUID,
            Type.JSON,
            Type.database("interval"),
            Type.ANY,
            Type.list(Type.BIGINT),
            Type.list(Type.DOUBLE),
            Type.list(Type.FLOAT),
            Type.list(Type.TEXT),
            Type.list(Type.BYTES),
            Type.list(Type.list(Type.DATE)));

    private final Random random = new Random(20240506);

    /** The type that prints as the given name. */
    static Type type(String name) {
        return TYPES.stream()
                .filter(type -> type.toString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    static Column column(Type type, Object... values) {
        ColumnBuilder builder = new ColumnBuilder(type);
        Arrays.stream(values).forEach(builder::add);
        return builder.build();
    }

    static Column special(Type type, String text) {
        ColumnBuilder builder = new ColumnBuilder(type);
        builder.addSpecial(text);
        return builder.build();
    }

    static List<Object> values(Column column) {
        return IntStream.range(0, column.size()).mapToObj(column::get).toList();
    }

    /** What became of each row: its value, or the reason why it failed. */
    static List<Object> outcomes(Column column, Type type) {
        String[] reasons = new String[column.size()];
        Column converted = CONVERSION.convert(column, type, (row, reason) -> reasons[row] = reason);
        return IntStream.range(0, converted.size())
                .mapToObj(row -> reasons[row] == null ? comparable(converted.get(row)) : "failed: " + reasons[row])
                .toList();
    }

    static Object outcome(Object value, Type type) {
        try {
            return value == null ? null : comparable(CONVERSION.convert(value, type));
        } catch (ValueException e) {
            return "failed: " + e.getMessage();
        }
    }

    /** A form that {@code equals} compares by content, and that ignores whether a decimal's zeros are an exponent. */
    static Object comparable(Object value) {
        if (value instanceof List<?> elements) {
            return elements.stream().map(Samples::comparable).toList();
        } else if (value instanceof BigDecimal decimal) {
            return decimal.setScale(Math.max(decimal.scale(), 0));
        }
        return value instanceof byte[] bytes ? "bytes " + Arrays.toString(bytes) : value;
    }

    Column column(Type type, int rows) {
        ColumnBuilder builder = new ColumnBuilder(type);
        for (int row = 0; row < rows; row++) {
            builder.add(random.nextInt(20) == 0 ? null : value(type));
        }
        return builder.build();
    }

    Object value(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case INTEGER -> integer(type.precision());
            case FLOAT -> random.nextBoolean() ? Float.intBitsToFloat(random.nextInt()) : (float) number();
            case DOUBLE -> random.nextBoolean() ? Double.longBitsToDouble(random.nextLong()) : number();
            case DECIMAL -> decimal(type);
            case DATE -> date();
            case TIME -> time();
            case TIMESTAMP -> date().atTime(time());
            case TIMESTAMP_TZ -> date().atTime(time()).toInstant(ZoneOffset.UTC);
            case TEXT, DATABASE -> text(type.precision() == 0 ? 8 : type.precision());
            case BYTES -> BigInteger.valueOf(integer(64)).toByteArray();
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case JSON -> JsonText.write(value(Type.ANY));
            case LIST -> list(type.element());
            case ANY -> value(TYPES.get(random.nextInt(TYPES.size())));
        };
    }

    /** The text with one character changed, dropped or added. */
    String mistype(String text) {
        int at = random.nextInt(text.length() + 1);
        int slip = random.nextInt(20);
        String keys = "0123456789-+.:eTZ/";
        return text.substring(0, at)
                + (slip < keys.length() ? keys.substring(slip, slip + 1) : "")
                + text.substring(Math.min(at + random.nextInt(2), text.length()));
    }

    private long integer(int bits) {
        return random.nextInt(50) == 0
                ? (-1L << (bits - 1)) ^ -random.nextInt(2)
                : random.nextLong() >> (64 - bits + random.nextInt(bits));
    }

    private double number() {
        double[] edges = {
            -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE, 0x1p63, 0x1.52d02c7e14af6p76
        };
        return random.nextInt(20) == 0
                ? edges[random.nextInt(edges.length)]
                : integer(64) / Math.pow(10, random.nextInt(6));
    }

    private BigDecimal decimal(Type type) {
        BigInteger digits = new BigInteger(1 + random.nextInt(80), random);
        digits = random.nextBoolean() ? digits : digits.negate();
        return type.precision() == 0
                ? new BigDecimal(digits, random.nextInt(random.nextBoolean() ? 4 : 140))
                : new BigDecimal(digits.remainder(BigInteger.TEN.pow(type.precision())), type.scale());
    }

    private LocalDate date() {
        return LocalDate.ofEpochDay(integer(random.nextBoolean() ? 22 : 38));
    }

    private LocalTime time() {
        long unit = (long) Math.pow(10, random.nextInt(15));
        return LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L) / unit * unit);
    }

    private String text(int characters) {
        int[] alphabet = "01 a\"\\\n\0é日😀".codePoints().toArray();
        int[] chosen = random.ints(random.nextInt(characters + 1), 0, alphabet.length)
                .map(index -> alphabet[index])
                .toArray();
        return new String(chosen, 0, chosen.length);
    }

    private List<Object> list(Type element) {
        List<Object> elements = new ArrayList<>();
        while (random.nextInt(3) > 0) {
            elements.add(random.nextInt(8) == 0 ? null : value(element));
        }
        return elements;
    }
}
