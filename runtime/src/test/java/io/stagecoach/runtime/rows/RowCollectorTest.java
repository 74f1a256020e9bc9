package io.stagecoach.runtime.rows;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.RowWriter;
import io.stagecoach.runtime.state.RandomValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class RowCollectorTest {
    private final RowCollector collector = new RowCollector();

    @Test
    void anyEditsGiveWhatTheyWouldGiveOnMaps() {
        Random random = new Random(3);
        for (int round = 0; round < 500; round++) {
            List<Batch> inputs = List.of(RandomValues.batch(random), RandomValues.batch(random));
            List<List<Object>> expected = new ArrayList<>();
            int sources = 1 + random.nextInt(3);
            for (int left = 1 + random.nextInt(12); left > 0; left--) {
                int source = random.nextInt(sources);
                Row from = source == 2 ? null : anyRow(inputs.get(source), random);
                RowWriter writer = from == null ? collector.add() : collector.add(from);
                Map<String, Object> fields = from == null ? new HashMap<>() : from.toMap();
                Operation operation = from == null ? Operation.INSERT : from.operation();
                for (int edits = random.nextInt(4); edits > 0; edits--) {
                    edit(writer, fields, inputs.get(1), random);
                }
                if (random.nextInt(5) == 0) {
                    operation = Operation.ofCode(1 + random.nextInt(4));
                    writer.operation(operation);
                }
                expected.add(List.of(operation, RandomValues.comparable(fields)));
            }

            assertThat(collector.build())
                    .as("round %d", round)
                    .map(row -> List.<Object>of(row.operation(), RandomValues.comparable(row.toMap())))
                    .isEqualTo(expected);
        }
    }

    @Test
    void columnsThatAreLeftAloneAreSharedAndRemovedOnesAreGone() {
        Row row = Row.of(new TreeMap<>(Map.of("a", 1, "b", 2, "c", 3)));

        collector.add(row).set("b", "two").remove("c").set("d", 4);
        Batch batch = collector.build();

        assertThat(batch.column(0)).isSameAs(row.batch().column(0));
        assertThat(batch.schema()).hasToString("[a bigint, b text, d bigint]");
    }

    private static void edit(RowWriter writer, Map<String, Object> fields, Batch other, Random random) {
        String field = "f" + random.nextInt(RandomValues.TYPES.size() + 2);
        switch (random.nextInt(4)) {
            case 0 -> {
                writer.remove(field);
                fields.remove(field);
            }
            case 1 -> {
                Row row = anyRow(other, random);
                writer.setAll(row);
                fields.putAll(row.toMap());
            }
            default -> {
                Object value = random.nextInt(6) == 0 ? null : RandomValues.any(random);
                writer.set(field, value);
                fields.put(field, value);
            }
        }
    }

    private static Row anyRow(Batch batch, Random random) {
        return batch.row(random.nextInt(batch.size()));
    }
}
