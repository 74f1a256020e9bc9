package io.stagecoach.stage.hbase;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.stagecoach.api.Operation;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.StageTester;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;

class HBaseTargetTest {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    @Test
    void nullRemovesACellAbsentLeavesItAndEmptyIsOne() throws IOException {
        TestTable table = TestTable.created();
        table.target("id")
                .input(row("id", "r1", "a", "x", "b", null), row("id", "r2", "a", "x", "b", ""))
                .input(row("id", "r3", "a", "x", "b", "y"), row("id", "r4", "a", "x", "b", "y"))
                .run();
        table.target("id")
                .input(Operation.UPDATE, row("id", "r3", "b", null), row("id", "r4", "a", "z"))
                .run();
        assertThat(table.cells())
                .containsExactly("r1 cf:a=x", "r2 cf:a=x", "r2 cf:b=", "r3 cf:a=x", "r4 cf:a=z", "r4 cf:b=y");
        StageTester source = table.source().option("stopKey", "r3");
        assertThat(source.run().rows())
                .containsExactly(row("rowkey", "r1", "a", "x"), row("rowkey", "r2", "a", "x", "b", ""));
        assertThat(source.option("columns", List.of("b")).run().rows())
                .containsExactly(row("rowkey", "r1", "b", null), row("rowkey", "r2", "b", ""));
    }

    @Test
    void randomChangesLeaveWhatTheirOrderSaysAcrossCallsAndRuns() throws IOException {
        TestTable table = TestTable.created("3", "6");
        Random random = new Random(6);
        Map<String, String> model = new TreeMap<>();
        for (int run = 0; run < 4; run++) {
            StageTester target = table.target("id").setting("batchSize", 7).setting("commitEvery", "1ms");
            for (int step = 0; step < (run == 0 ? 6000 : 300); step++) {
                String id = Integer.toString(random.nextInt(200));
                String field = random.nextBoolean() ? "a" : "b";
                String value = random.nextInt(4) == 0 ? null : run + "." + step;
                boolean deletes = random.nextInt(4) == 0;
                target.input(deletes ? Operation.DELETE : Operation.UPDATE, row("id", id, field, value));
                if (deletes) {
                    model.keySet().removeIf(cell -> cell.startsWith(id + " "));
                } else {
                    model.compute(id + " cf:" + field, (cell, old) -> value);
                }
            }
            assertThat(target.run().errors()).isEmpty();
            assertThat(table.cells())
                    .containsExactlyElementsOf(model.entrySet().stream()
                            .map(cell -> cell.getKey() + "=" + cell.getValue())
                            .toList());
        }
    }

    @Test
    void theLaterOfTwoRowsWinsAndIsCountedHoweverFarApart() throws IOException {
        TestTable table = TestTable.created();
        StageTester target = table.target("id").input(row("id", "far", "v", 1), row("id", "gone", "v", 1));
        target.input(Operation.DELETE, row("id", "gone"));
        target.input(IntStream.range(0, 3000)
                .mapToObj(number -> row("id", "n" + number, "v", 0))
                .toList());
        target.input(row("id", "far", "v", 2), row("id", "gone", "v", 2), row("id", "far", "v", 3));
        assertThat(target.run().stageReport().counters()).containsEntry("overwritten", 2L);
        assertThat(table.cells()).startsWith("far cf:v=3", "gone cf:v=2").hasSize(3002);
    }

    @Test
    void rowsAreNotHiddenByWhatAFasterClockWrote() throws IOException {
        TestTable table = TestTable.created("b");
        long ahead = System.currentTimeMillis() + HOUR;
        table.table().delete(new Delete(Bytes.toBytes("z"), ahead + HOUR));
        table.admin().flush(table.name);
        table.table()
                .put(IntStream.range(0, 1500)
                        .mapToObj(number -> new Put(Bytes.toBytes("a" + number), ahead)
                                .addColumn(TestTable.FAMILY, Bytes.toBytes("v"), Bytes.toBytes("old")))
                        .toList());
        StageTester target = table.target("id")
                .input(row("id", "z", "v", "new"), row("id", "a0", "v", "new"))
                .input(Operation.DELETE, row("id", "a1"));
        assertThat(target.run().log()).anyMatch(line -> line.contains("ahead of this machine's clock"));
        assertThat(table.cells()).startsWith("a0 cf:v=new", "a10 cf:v=old").endsWith("z cf:v=new");
        assertThat(target.option("clockSkew", "1h").runExpectingFailure().message())
                .contains("ahead of this machine's clock", "clockSkew");
    }

    @Test
    void badKeysAndOversizedCellsAreErrorRows() throws IOException {
        TestTable table = new TestTable();
        table.create(table.descriptor().setValue("hbase.server.keyvalue.maxsize", "100000"));
        String longest = "k".repeat(RowKeys.MAX_BYTES - 2);
        Outcome outcome = table.target("a", "b")
                .input(row("a", "missing", "v", 1), row("a", "null", "b", null, "v", 1))
                .input(row("a", longest, "b", 1, "v", 1), row("a", longest, "b", 10, "v", 1))
                .input(row("a", "client", "b", 1, "v", new byte[11 << 20]), row("a", "bare", "b", 1, "v", null))
                .input(row("a", "fits", "b", 1, "v", "kept"), row("a", "fits", "b", 1, "v", "x".repeat(100_000)))
                .run();
        assertThat(outcome.errors())
                .extracting(row -> tuple(row.get("error_code"), row.get("error_field")))
                .containsExactlyInAnyOrder(
                        tuple("key-missing", "b"),
                        tuple("key-missing", "b"),
                        tuple("too-large", null),
                        tuple("too-large", "v"),
                        tuple("no-cells", null),
                        tuple("too-large", "v"));
        assertThat(table.cells()).containsExactly("fits_1 cf:v=kept", longest + "_1 cf:v=1");
        assertThat(table.target("a").input(row("a", "", "v", 1)).run().errors())
                .extracting(row -> row.get("error_message"))
                .containsExactly("the row key is empty");
    }

    @Test
    void createsTheTableAndMapsFieldsToColumns() throws IOException {
        TestTable table = new TestTable();
        StageTester target = table.target("tag", "n")
                .option("columns", Map.of("tag", "tag", "v", "other:w"))
                .input(row("tag", "a_b", "n", "c", "v", 1, "other:x", true), row("tag", "a", "n", "b_c", "v", 2.5));
        assertThat(target.runExpectingFailure().message()).contains("has no table " + table.name);
        target.option("create", Map.of("splitKeys", List.of("m"))).run();
        assertThat(table.cells())
                .containsExactly(
                        "a_b%5Fc cf:tag=a",
                        "a_b%5Fc other:w=2.5", "a_b_c cf:tag=a_b", "a_b_c other:w=1", "a_b_c other:x=true");
        assertThat(table.admin().getRegions(table.name)).hasSize(2);
        assertThat(table.target("id")
                        .input(row("id", 1, "third:v", 1))
                        .runExpectingFailure()
                        .message())
                .contains("no column family \"third\"");
        assertThat(table.target("id")
                        .input(row("id", 1, "v", 1, "cf:v", 2))
                        .runExpectingFailure()
                        .message())
                .contains("would both go to cf:v");
        assertThat(target.option("table", "nowhere:t").runExpectingFailure().message())
                .contains("no namespace \"nowhere\"");
    }
}
