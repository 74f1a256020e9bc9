package io.stagecoach.jdbc.staging;

import io.stagecoach.api.Operation;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Numbers the combinations of an operation and present columns that gathered rows have. */
final class Shapes {
    private final Map<Shape, Integer> numbers = new LinkedHashMap<>();

    /** @param present by the columns' places in the table */
    record Shape(Operation operation, BitSet present) {}

    /** Which of some rows meet a test. */
    enum Share {
        NONE,
        SOME,
        ALL
    }

    /** @param sql says whether the row with the alias {@code s} does */
    record Condition(Share share, String sql) {}

    int numberOf(Shape shape) {
        return numbers.computeIfAbsent(shape, added -> numbers.size());
    }

    Set<Operation> operations() {
        return numbers.keySet().stream().map(Shape::operation).collect(Collectors.toSet());
    }

    /** Tests the rows that have one of the operations. A bit a shape keeps the test quick, however many there are. */
    Condition test(Set<Operation> operations, Predicate<BitSet> present) {
        byte[] bits = new byte[numbers.size() / Byte.SIZE + 1];
        boolean any = false;
        boolean all = true;
        for (Map.Entry<Shape, Integer> entry : numbers.entrySet()) {
            if (operations.contains(entry.getKey().operation())) {
                boolean meets = present.test(entry.getKey().present());
                bits[entry.getValue() / Byte.SIZE] |= (byte) ((meets ? 1 : 0) << (entry.getValue() % Byte.SIZE));
                any |= meets;
                all &= meets;
            }
        }
        if (!any || all) {
            return any ? new Condition(Share.ALL, "true") : new Condition(Share.NONE, "false");
        }
        return new Condition(
                Share.SOME,
                "pg_catalog.get_bit('\\x" + HexFormat.of().formatHex(bits) + "'::bytea, s." + Workspace.SHAPE
                        + ") = 1");
    }
}
