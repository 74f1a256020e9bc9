package io.stagecoach.jdbc.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CopyRowsTest {
    private static final List<Type> TYPES = List.of(
            Type.BOOLEAN,
            Type.INTEGER,
            Type.BIGINT,
            Type.DOUBLE,
            Type.DECIMAL,
            Type.DATE,
            Type.TIME,
            Type.TIMESTAMP,
            Type.TEXT,
            Type.UUID);

    private final Random random = new Random(11);
    private final Schema schema =
            Schema.of(TYPES.stream().map(type -> Field.of("of " + type, type)).toList());

    @Test
    void whatIsEncodedDecodesToTheSameValues() {
        for (int round = 0; round < 2000; round++) {
            List<Object> row = row();
            assertThat(decode(encode(row))).map(column -> column.get(0)).isEqualTo(row);
        }
    }

    @Test
    void aDamagedRowDecodesOrIsRefusedAsSuch() {
        int refused = 0;
        for (int round = 0; round < 5000; round++) {
            byte[] whole = encode(row());
            byte[] damaged = Arrays.copyOf(whole, round % 4 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            Throwable thrown = catchThrowable(() -> decode(damaged));
            if (thrown != null) {
                assertThat(thrown).hasMessageContaining("not in the form of a binary COPY");
                refused++;
            }
        }
        assertThat(refused).isBetween(1000, 4000);
    }

    private List<Object> row() {
        List<Object> row = Arrays.asList(
                random.nextBoolean(),
                (long) random.nextInt(),
                random.nextLong(),
                random.nextGaussian(),
                new BigDecimal(new BigInteger(1 + random.nextInt(100), random), random.nextInt(25)).negate(),
                LocalDate.ofEpochDay(random.nextInt(-700_000, 2_000_000)),
                LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000L) * 1000),
                LocalDateTime.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000) * 1000, ZoneOffset.UTC),
                "数é".repeat(random.nextInt(4)),
                new UUID(random.nextLong(), random.nextLong()));
        row.set(random.nextInt(row.size()), null);
        return row;
    }

    private byte[] encode(List<Object> row) {
        List<TableColumn> columns = new ArrayList<>();
        List<Column> values = new ArrayList<>();
        for (Field field : schema.fields()) {
            ColumnBuilder value = new ColumnBuilder(field.type(), 1);
            value.add(row.get(values.size()));
            values.add(value.build());
            columns.add(new TableColumn(field.name(), "", field.type(), true, TableColumn.Filling.NONE));
        }
        CopyBuffer out = new CopyBuffer(64);
        new BinaryEncoder(Rows.of(columns, values, 1)).encode(0, out);
        return Arrays.copyOf(out.array(), out.size());
    }

    private List<Column> decode(byte[] row) {
        return new CopyRows(schema, row, new int[] {0, row.length}).decode();
    }
}
