package io.stagecoach.api;

import static io.stagecoach.api.Operation.DELETE;
import static io.stagecoach.api.Operation.INSERT;
import static io.stagecoach.api.Samples.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest {
    private static final Schema SCHEMA = Schema.of(Field.of("id", Type.BIGINT), Field.of("name", Type.TEXT));
    private static final Batch BATCH =
            Batch.of(SCHEMA, List.of(column(Type.BIGINT, 1, 2, 3), column(Type.TEXT, "a", null, "c")), 3);

    @Test
    void selectedRowsKeepTheirValuesOperationsAndOrigins() {
        Batch batch = BATCH.withOperations(List.of(INSERT, INSERT, DELETE))
                .withOrigin("shop", 10)
                .withKey("k");

        Batch selected = batch.select(new int[] {2, 1, 2}).select(new int[] {1, 2});

        assertThat(selected)
                .extracting(row -> row + " " + row.operation() + " " + row.origin())
                .containsExactly(
                        "{\"id\":2,\"name\":null} INSERT row 11 of shop",
                        "{\"id\":3,\"name\":\"c\"} DELETE row 12 of shop");
        assertThat(selected.key()).isEqualTo("k");
        assertThat(batch.select(new int[] {0}).onlyInserts()).isTrue();
        assertThat(batch.select(new int[0]).select(new int[0])).isEmpty();
        assertThatThrownBy(() -> batch.select(new int[] {3})).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void columnsMustMatchTheSchema() {
        assertThatThrownBy(() -> BATCH.withColumns(SCHEMA, List.of(BATCH.column(1), BATCH.column(0))))
                .hasMessage("field \"id\" needs 3 values of bigint, but has 3 of text");
    }

    @Test
    void aDroppedRowLeavesNothingBehind() {
        BatchBuilder builder = new BatchBuilder(SCHEMA);
        builder.column(1).add("dropped");
        builder.dropRow();
        builder.column(0).addLong(1);
        builder.column(1).add("kept");
        builder.endRow();

        assertThat(builder.build()).extracting(Row::toString).containsExactly("{\"id\":1,\"name\":\"kept\"}");
        assertThat(builder.build()).isEmpty();
    }

    @Test
    void aBatchIsFullByRowsOrByBytes() {
        BatchBuilder builder = new BatchBuilder(Schema.of(Field.of("blob", Type.BYTES)));
        builder.column(0).addNull();
        builder.endRow();
        assertThat(builder.isFull(1)).isTrue();
        assertThat(builder.isFull(10)).isFalse();

        builder.column(0).add(new byte[Batch.FULL_BYTES]);
        builder.endRow();
        assertThat(builder.isFull(10)).isTrue();
    }
}
