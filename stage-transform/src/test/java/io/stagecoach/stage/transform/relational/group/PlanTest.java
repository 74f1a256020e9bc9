package io.stagecoach.stage.transform.relational.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Columns;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PlanTest {
    private static final Schema ORDERS = Schema.of(
            Field.of("note", Type.TEXT),
            Field.of("amount", Type.DECIMAL),
            Field.of("city", Type.TEXT),
            Field.of("id", Type.BIGINT));

    @Test
    void onlyKeysAndAggregatedFieldsTravel() {
        assertThat(fieldsSent("sum(amount)")).containsExactly("city", "amount");
        assertThat(fieldsSent("max(city)")).containsExactly("city");
        assertThat(fieldsSent("count(*)")).containsExactly("city");
    }

    @Test
    void rowsThatMayBeRejectedTravelWhole() {
        assertThat(fieldsSent("sum(note)")).isEqualTo(ORDERS.names());
    }

    private static List<String> fieldsSent(String aggregate) {
        Group.Config config =
                new Group.Config(List.of("city"), Map.of("result", aggregate), false, false, Optional.empty());
        Batch batch = Batch.of(
                ORDERS,
                ORDERS.fields().stream()
                        .map(field -> Columns.nulls(field.type(), 1))
                        .toList(),
                1);
        return Plan.of(config, ORDERS).narrow(batch).schema().names();
    }
}
