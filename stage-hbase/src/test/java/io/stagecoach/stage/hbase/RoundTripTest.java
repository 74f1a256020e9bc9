package io.stagecoach.stage.hbase;

import static io.stagecoach.testkit.StageTester.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.StageTester;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the target writes, the source reads. */
class RoundTripTest {
    private static final Map<String, Object> VALUES = row(
            "text",
            "小明 \\x00",
            "bytes",
            new byte[] {0, 1, -1},
            "boolean",
            true,
            "smallint",
            -2L,
            "integer",
            258L,
            "bigint",
            Long.MIN_VALUE,
            "float",
            0.1f,
            "double",
            -4.496,
            "decimal",
            new BigDecimal("12345678901234567890.50"),
            "date",
            LocalDate.of(1969, 12, 31),
            "time",
            LocalTime.parse("11:27:46.000001"),
            "timestamp",
            LocalDateTime.parse("2021-05-19T11:27:46"),
            "timestamptz",
            Instant.parse("1901-05-19T11:27:46.123456Z"),
            "uuid",
            new java.util.UUID(1, -1),
            "json",
            "{\"a\":[1]}");

    private static Map<String, String> typesOf(Collection<String> fields) {
        return fields.stream().collect(Collectors.toMap(field -> field, field -> field));
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "binary"})
    void everyTypeComesBackFromCellsAndFromKeys(String encoding) throws IOException {
        TestTable table = TestTable.created();
        Map<String, Object> given = new HashMap<>(VALUES);
        given.put("rowkey", "cells");
        Map<String, String> types = typesOf(VALUES.keySet());
        table.target("rowkey")
                .option("encoding", encoding)
                .option("types", types)
                .input(given)
                .run();
        assertThat(table.source()
                        .option("encoding", encoding)
                        .option("types", types)
                        .run()
                        .rows())
                .usingRecursiveComparison()
                .isEqualTo(List.of(given));
        Result cells = table.table().get(new Get(Bytes.toBytes("cells")));
        if (encoding.equals("binary")) {
            assertThat(cell(cells, "boolean")).isEqualTo(Bytes.toBytes(true));
            assertThat(cell(cells, "smallint")).isEqualTo(Bytes.toBytes((short) -2));
            assertThat(cell(cells, "integer")).isEqualTo(Bytes.toBytes(258));
            assertThat(cell(cells, "float")).isEqualTo(Bytes.toBytes(0.1f));
            assertThat(cell(cells, "double")).isEqualTo(Bytes.toBytes(-4.496));
        } else {
            assertThat(cell(cells, "timestamp")).asString(UTF_8).isEqualTo("2021-05-19 11:27:46");
        }

        table.table().delete(new Delete(Bytes.toBytes("cells")));
        String[] key = VALUES.keySet().toArray(String[]::new);
        table.target(key)
                .option("keyEncoding", encoding)
                .option("separator", ":")
                .option("types", types)
                .input(given)
                .run();
        Outcome read = table.source()
                .option("rowKey", List.of(key))
                .option("keyEncoding", encoding)
                .option("separator", ":")
                .option("types", types)
                .run();
        assertThat(read.rows()).usingRecursiveComparison().isEqualTo(List.of(given));
    }

    private static byte[] cell(Result row, String qualifier) {
        return row.getValue(TestTable.FAMILY, Bytes.toBytes(qualifier));
    }

    @Test
    void aTableOfAnyBytesIsCopiedWithNoOptions() throws IOException {
        TestTable from = TestTable.created();
        TestTable to = TestTable.created();
        from.table()
                .put(List.of(
                        TestTable.put("\\x00\\x01\\xFF", "v", "a"),
                        TestTable.put("\\x5Cx41", "v", "\\xFE"),
                        TestTable.put("text", "\\xFF", "\\x5Cx41"),
                        TestTable.put("text", "", ""),
                        TestTable.put("text", "a:b", "colon"),
                        TestTable.put("text", "rowkey", "namesake")));
        to.target("rowkey")
                .input(from.source().run().batches(BatchMaker.MAIN).get(0))
                .run();
        assertThat(to.cells()).contains("\\x00\\x01\\xFF cf:v=a").hasSize(6).isEqualTo(from.cells());
    }

    @Test
    void whatDoesNotFitItsTypeIsAnErrorRowAndBinaryNeedsAType() throws IOException {
        TestTable table = TestTable.created();
        table.table()
                .put(List.of(
                        TestTable.put("a_1", "n", "\\x00\\x00\\x00\\x07"),
                        TestTable.put("b_1", "n", "short"),
                        TestTable.put("c", "n", "four"),
                        TestTable.put("d_x", "n", "four")));
        Outcome read = table.source()
                .option("rowKey", List.of("tag", "id"))
                .option("columns", Map.of("number", "cf:n"))
                .option("types", Map.of("number", "integer", "id", "bigint"))
                .option("encoding", "binary")
                .run();
        assertThat(read.rows()).containsExactly(row("tag", "a", "id", 1L, "number", 7L));
        assertThat(read.errors())
                .extracting(row -> tuple(row.get("error_code"), row.get("error_field")))
                .containsExactly(tuple("bad-value", "number"), tuple("bad-key", null), tuple("bad-value", "id"));
        assertThat(read.errors().get(0).get("number")).isEqualTo(Bytes.toBytes("short"));

        StageTester target = table.target("id").option("encoding", "binary");
        assertThat(target.input(row("id", "e", "n", 1), row("id", "f", "n", "one"))
                        .runExpectingFailure()
                        .message())
                .contains("\"n\"", "`types`");
        assertThat(target.option("types", Map.of("n", "integer")).run().errors())
                .extracting(row -> row.get("id"))
                .containsExactly("f");
        assertThat(table.cells()).endsWith("e cf:n=\\x00\\x00\\x00\\x01");
    }
}
