package io.stagecoach.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RowTest {
    private static Batch batchOf(Column column) {
        return Batch.of(Schema.of(Field.of("x", column.type())), List.of(column), column.size());
    }

    @Test
    void typedGettersConvertExactly() {
        Row row = Row.of(Map.of("count", "12", "ratio", 0.5, "flag", true, "one", 1));

        assertThat(row.getLong("COUNT")).isEqualTo(12);
        assertThat(row.getDouble("count")).isEqualTo(12.0);
        assertThat(row.getString("count")).isEqualTo("12");
        assertThat(row.getString("ratio")).isEqualTo("0.5");
        assertThat(row.getDecimal("ratio")).hasToString("0.5");
        assertThat(row.getBoolean("flag")).isTrue();
        assertThat(row.getBoolean("one")).isTrue();
        assertThat(row.getString("missing")).isNull();
    }

    @Test
    void aFailureNamesTheFieldAndTheRow() {
        Row row =
                batchOf(Samples.column(Type.DOUBLE, 1.5)).withOrigin("shop", 2).row(0);

        assertThatThrownBy(() -> row.getLong("x"))
                .isInstanceOf(ValueException.class)
                .hasMessage("field \"x\" can't be read as bigint: it is not a whole number (row 2 of shop)");
        assertThatThrownBy(() -> row.getLong("y")).hasMessageStartingWith("field \"y\" is not among [x]");
    }

    @Test
    void anAbsentFieldIsNotNull() {
        ColumnBuilder builder = new ColumnBuilder(Type.BIGINT);
        builder.addNull();
        builder.addAbsent();
        Batch batch = batchOf(builder.build());

        assertThat(batch).extracting(row -> row.has("x")).containsExactly(true, false);
        assertThat(batch).extracting(Row::toString).containsExactly("{\"x\":null}", "{}");
        assertThatThrownBy(() -> batch.row(0).getLong("x")).hasMessage("field \"x\" is NULL");
    }

    @Test
    void aSpecialValueIsReadOnlyAsATypeThatHasIt() {
        Row row = batchOf(Samples.special(Type.DECIMAL, "NaN")).row(0);

        assertThat(row.getDouble("x")).isNaN();
        assertThat(row.getString("x")).isEqualTo("NaN");
        assertThatThrownBy(() -> row.getDecimal("x")).hasMessage("field \"x\" can't be read as decimal: it is NaN");
        assertThat(batchOf(Samples.special(Type.TIME, "25:00:00")).row(0).get("x", Type.TIME))
                .isEqualTo("25:00:00");
    }
}
