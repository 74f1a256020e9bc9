package io.stagecoach.stage.kafka;

import io.stagecoach.api.StageException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The option {@code logicalTypes}, which stands in for the schema of Debezium's events that have none. */
final class NamedTypes {
    private static final String OTHERS = "*";

    private final Map<String, LogicalTypes.Reading> readings = new HashMap<>();

    NamedTypes(Map<String, String> names) {
        names.forEach((field, name) -> readings.put(field, LogicalTypes.named(name)));
    }

    LogicalTypes.@Nullable Reading of(String field) {
        return readings.get(field);
    }

    /** Throws if a field without a type has a value that may stand for another: a date is a count, a decimal base64. */
    void requireFor(Map<String, @Nullable Object> fields) {
        if (readings.containsKey(OTHERS)) {
            return;
        }
        List<String> unclear = fields.keySet().stream()
                .filter(name -> !readings.containsKey(name) && mayBeEncoded(fields.get(name)))
                .toList();
        if (!unclear.isEmpty()) {
            throw new StageException(
                            "types-unknown",
                            "an event or its key has no schema, so nothing says whether the fields " + unclear
                                    + " are plain, or dates and times as counts, or decimals and bytes as base64. Have"
                                    + " the connector send schemas (schemas.enable=true for its converters), or name"
                                    + " the types, as in `logicalTypes: {price: Decimal(2), day: Date, '*': Plain}`.")
                    .atOption("logicalTypes");
        }
    }

    static void check(Map<String, String> names) {
        names.values().forEach(LogicalTypes::named);
        if (!names.getOrDefault(OTHERS, LogicalTypes.PLAIN).equals(LogicalTypes.PLAIN)) {
            throw new IllegalArgumentException("in `logicalTypes`, '*' can only be " + LogicalTypes.PLAIN);
        }
    }

    private static boolean mayBeEncoded(@Nullable Object value) {
        return !(value == null || value instanceof Boolean || value instanceof BigDecimal || value instanceof Double);
    }
}
