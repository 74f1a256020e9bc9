package io.stagecoach.runtime.state;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;

/** Seeded values of every kind, with the ones that do not pack among them. */
public final class RandomValues {
    public static final List<Type> TYPES = List.of(
            Type.BOOLEAN,
            Type.INTEGER,
            Type.BIGINT,
            Type.FLOAT,
            Type.DOUBLE,
            Type.DECIMAL,
            Type.decimal(30, 4),
            Type.DATE,
            Type.TIME,
            Type.TIMESTAMP,
            Type.TIMESTAMP_TZ,
            Type.TEXT,
            Type.text(50),
            Type.BYTES,
            Type.UUID,
            Type.TEXT.fromJson(),
            Type.JSON,
            Type.database("interval"),
            Type.list(Type.BIGINT),
            Type.ANY);

    private RandomValues() {}

    public static Object of(Type type, Random random) {
        int nanos = random.nextInt(1_000_000) * 1000 + random.nextInt(2);
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case INTEGER -> (long) random.nextInt();
            case FLOAT -> random.nextFloat();
            case DOUBLE -> random.nextInt(9) == 0 ? Double.NaN : random.nextGaussian();
            case DECIMAL -> new BigDecimal(new BigInteger(random.nextInt(90), random), 4);
            case DATE -> LocalDate.ofEpochDay(random.nextInt(2_000_000) - 1_000_000L);
            case TIME -> LocalTime.ofSecondOfDay(random.nextInt(86_400)).withNano(nanos);
            case TIMESTAMP -> LocalDateTime.ofEpochSecond(random.nextInt(), nanos, ZoneOffset.UTC);
            case TIMESTAMP_TZ -> Instant.ofEpochSecond(random.nextInt(), nanos);
            case TEXT, JSON, DATABASE -> "茶😀a".repeat(random.nextInt(4));
            case BYTES -> BigInteger.valueOf(random.nextLong()).toByteArray();
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case LIST -> Arrays.asList(random.nextLong(), null);
            case ANY -> random.nextBoolean() ? any(random) : Map.of("k", List.of(any(random)));
        };
    }

    public static Object any(Random random) {
        return of(TYPES.get(random.nextInt(TYPES.size())), random);
    }

    /** A batch with some of the types, NULLs, absent fields, special values and operations. */
    public static Batch batch(Random random) {
        List<Field> fields = new ArrayList<>();
        for (int index = 0; index < TYPES.size(); index++) {
            if (random.nextBoolean()) {
                fields.add(new Field(
                        "f" + index,
                        TYPES.get(index),
                        random.nextBoolean(),
                        index % 2 == 0 ? Map.of() : Map.of("parts", List.of(Map.of("type", "t" + index)))));
            }
        }
        BatchBuilder builder = new BatchBuilder(Schema.of(fields));
        List<Operation> operations = new ArrayList<>();
        for (int left = 1 + random.nextInt(40); left > 0; left--) {
            for (int index = 0; index < fields.size(); index++) {
                Type type = fields.get(index).type();
                int choice = random.nextInt(8);
                if (choice == 0) {
                    builder.column(index).addNull();
                } else if (choice == 1) {
                    builder.column(index).addAbsent();
                } else if (choice == 2 && type.equals(Type.DATE)) {
                    builder.column(index).addSpecial("infinity");
                } else {
                    builder.column(index).add(of(type, random));
                }
            }
            builder.endRow();
            operations.add(Operation.ofCode(1 + random.nextInt(4)));
        }
        return random.nextBoolean() ? builder.build() : builder.build().withOperations(operations);
    }

    /** A row's fields in a form that compares by value and class. */
    public static Map<String, String> comparable(Map<String, Object> fields) {
        Map<String, String> shown = new TreeMap<>();
        fields.forEach((name, value) -> {
            Row alone = Row.of(Collections.singletonMap("v", value));
            shown.put(name, alone.batch().schema() + " " + alone);
        });
        return shown;
    }
}
