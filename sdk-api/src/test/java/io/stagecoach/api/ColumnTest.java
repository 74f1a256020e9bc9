package io.stagecoach.api;

import static io.stagecoach.api.Samples.column;
import static io.stagecoach.api.Samples.comparable;
import static io.stagecoach.api.Samples.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ColumnTest {
    private final Samples samples = new Samples();
    private final Random random = new Random(1);

    @Test
    void aReusedBuilderKeepsWhatWasAddedAndNotTakenBack() {
        for (Type type : Samples.TYPES) {
            checkBuilds(new ColumnBuilder(type, 1), List.of(type));
            checkBuilds(ColumnBuilder.inferring(), List.of(type));
        }
    }

    @Test
    void anInferringBuilderKeepsValuesOfMixedTypes() {
        for (Type first : Samples.TYPES) {
            checkBuilds(
                    ColumnBuilder.inferring(), List.of(first, Samples.TYPES.get(random.nextInt(Samples.TYPES.size()))));
        }
    }

    private void checkBuilds(ColumnBuilder builder, List<Type> types) {
        List<Column> built = new ArrayList<>();
        List<List<Object>> expected = new ArrayList<>();
        for (int batch = 0; batch < 10; batch++) {
            List<Object> added = new ArrayList<>();
            for (int step = random.nextInt(80); step > 0; step--) {
                Type type = types.get(random.nextInt(types.size()));
                Object value = random.nextInt(4) == 0 ? null : samples.value(type);
                if (random.nextBoolean()) {
                    builder.add(value);
                } else {
                    builder.add(column(type, value), 0);
                }
                added.add(value);
                if (random.nextInt(10) == 0) {
                    builder.truncate(added.size() / 2);
                    added.subList(added.size() / 2, added.size()).clear();
                }
            }
            built.add(builder.build());
            expected.add(added);
        }
        assertEquals(
                comparable(expected),
                comparable(built.stream().map(Samples::values).toList()),
                types.toString());
    }

    @Test
    void anInferringBuilderTakesTheTypeOfEachColumnsValues() {
        ColumnBuilder builder = ColumnBuilder.inferring();
        builder.addNull();
        builder.add(column(Type.SMALLINT, 1), 0);
        builder.addLong(1L << 40);
        assertThat(builder.build().type()).isEqualTo(Type.BIGINT);

        builder.addDouble(1.5);
        builder.addBoolean(true);
        Column mixed = builder.build();
        assertThat(mixed.type()).isEqualTo(Type.ANY);
        assertThat(values(mixed)).containsExactly(1.5, true);
    }

    @Test
    void onlyValuesThatFitArePacked() {
        Column decimals = column(Type.DECIMAL, new BigDecimal("-1.50"), new BigDecimal("1234567890123456789"));

        assertThat(decimals.packed(0)).isEqualTo(-150);
        assertThat(decimals.scale(0)).isEqualTo(2);
        assertThat(decimals.isPacked(1)).isFalse();
        assertThat(column(Type.TIME, LocalTime.ofNanoOfDay(1)).isPacked(0)).isFalse();
    }

    @Test
    void anAbsentRowThatIsTakenBackIsForgotten() {
        ColumnBuilder builder = new ColumnBuilder(Type.TEXT);
        builder.addNull();
        builder.addAbsent();
        builder.truncate(1);

        assertThat(builder.build().hasAbsent()).isFalse();
    }

    @Test
    void bytesCannotBeChangedThroughWhatWasGivenOrReturned() {
        for (Type type : List.of(Type.BYTES, Type.ANY)) {
            byte[] given = {1};
            Column column = column(type, (Object) given);
            given[0] = 2;
            ((byte[]) column.get(0))[0] = 3;
            assertThat((byte[]) column.get(0)).containsExactly(1);
        }
    }

    @Test
    void aRowPastTheEndIsNotReadFromSpareRoom() {
        assertThatThrownBy(() -> column(Type.BIGINT, 1).get(1)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void valuesThatNoColumnHoldsAreRefused() {
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);

        assertThatThrownBy(() -> column(Type.ANY, new Object())).hasMessageContaining("can't hold a java.lang.Object");
        assertThatThrownBy(() -> column(Type.TEXT, "😀".substring(1))).hasMessageContaining("half a character");
        assertThatThrownBy(() -> column(Type.ANY, cycle)).hasMessageContaining("nested more than");
        assertThatThrownBy(() -> column(Type.DATE, 1)).hasMessage("a column of date can't take a value of bigint");
    }
}
