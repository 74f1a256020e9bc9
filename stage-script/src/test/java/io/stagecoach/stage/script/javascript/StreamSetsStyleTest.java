package io.stagecoach.stage.script.javascript;

import static io.stagecoach.stage.script.javascript.KettleStyleTest.script;
import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Operation;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.ProcessorConformance;
import io.stagecoach.testkit.StageTester;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class StreamSetsStyleTest {
    private static Map<String, Object> reading(String tag, Object value, Object status) {
        return row("tagname", tag, "time", "2021-05-19 11:27:46", "value", value, "status", status);
    }

    private static StageTester each(String body) {
        return script("for (var record of sdc.records) {\n" + body + "\nsdc.output.write(record); }");
    }

    @Test
    void makesARecordWithARowKey() {
        Outcome outcome = script("""
                var records = sdc.records;
                for (var i = 0; i < records.length; i++) {
                  try {
                    var made = sdc.createRecord('id' + i);
                    var map = sdc.createMap(false);
                    made.value = map;
                    map['rowkey'] = records[i].value['tagname'].trim() + '_' + records[i].value.time;
                    made.value.status = records[i].value.status;
                    sdc.output.write(made);
                  } catch (e) {
                    sdc.error.write(records[i], e);
                  }
                }
                """)
                .input(reading("a", 1, "good"), reading(null, 1, 0), reading("b", 2, 0))
                .run();
        assertThat(outcome.rows())
                .containsExactly(
                        row("rowkey", "a_2021-05-19 11:27:46", "status", "good"),
                        row("rowkey", "b_2021-05-19 11:27:46", "status", 0L));
        assertThat((String) outcome.errors().get(0).get("error_message")).startsWith("TypeError");
    }

    @Test
    void walksARecordThatIsAListWithTheOlderGlobals() {
        BigDecimal first = new BigDecimal("4.496");
        BigDecimal later = new BigDecimal("0.48");
        Outcome outcome = script("""
                var records = sdc.records;
                for (var i = 0; i < records.length; i++) {
                  try {
                    var list = records[i].value;
                    log.info('{} readings', list.length);
                    for (var j = 0; j < list.length; j++) {
                      var made = sdcFunctions.createRecord(true);
                      made.value = {rowkey: list[j].tagname + '_' + list[j].time, value: list[j].value};
                      output.write(made);
                    }
                  } catch (e) {
                    error.write(records[i], e);
                  }
                }
                """)
                .input(row("value", List.of(reading("a", first, 0), reading("b", 1, 0), reading("a", later, 0))))
                .run();
        assertThat(outcome.rows()).extracting(row -> row.get("value")).containsExactly(first, 1L, later);
        assertThat(outcome.log()).anyMatch(line -> line.contains("3 readings"));
    }

    @Test
    void aLongIntegerPassesAndLogsUnchanged() {
        Outcome outcome = each("sdc.log.info('is ' + record.value.id); sdc.log.info('all {}', record.value);")
                .input(row("id", 9007199254740993L))
                .run();
        assertThat(outcome.rows()).containsExactly(row("id", 9007199254740993L));
        assertThat(String.join("\n", outcome.log())).contains("is 9007199254740993", "all {\"id\":9007199254740993}");
    }

    @Test
    void arraysComeOutAsLists() {
        assertThat(each("record.value.out = {xs: [1, 2]}; delete record.value.id;")
                        .input(row("id", 1))
                        .run()
                        .rows())
                .containsExactly(row("out", Map.of("xs", List.of(1L, 2L))));
    }

    @Test
    void aRowIsAnOrdinaryObject() {
        Outcome outcome = each("""
                var v = record.value, keys = [];
                for (var key in v) keys.push(key);
                v.nested.n++;
                v.seen = [keys, Object.keys({...v}), Object.entries(v).length, v.hasOwnProperty('id'), Object.assign({}, v).id,
                    sdc.getFieldNull(record, '/none') === NULL_STRING];
                v.id = sdc.NULL_LONG;
                """)
                .input(row("id", 1, "nested", Map.of("n", 1), "none", null))
                .run();
        List<String> keys = List.of("id", "nested", "none");
        assertThat(outcome.rows())
                .containsExactly(row(
                        "id",
                        null,
                        "nested",
                        Map.of("n", 2L),
                        "none",
                        null,
                        "seen",
                        List.of(keys, keys, 3L, true, 1L, true)));
    }

    @Test
    void theOperationIsAnAttributeAndEachWriteASnapshot() {
        Outcome outcome = each("record.value.was = record.attributes['sdc.operation.type']; output.write(record);"
                        + " record.attributes['sdc.operation.type'] = '2'; record.value.id++;")
                .input(Operation.UPDATE, row("id", 1))
                .run();
        assertThat(outcome.rows()).containsExactly(row("id", 1L, "was", "3"), row("id", 2L, "was", "3"));
        assertThat(outcome.operations()).containsExactly(Operation.UPDATE, Operation.DELETE);
    }

    @Test
    void anExceptionFailsABatchAndRejectsARecord() {
        StageTester tester = each("if (record.value.id == 1) throw 'one';").input(row("id", 1), row("id", 2));
        assertThat(tester.runExpectingFailure().message()).contains("line 2 of `script`: one");
        Outcome outcome = tester.option("mode", "record").run();
        assertThat(outcome.rows()).containsExactly(row("id", 2L));
        assertThat(outcome.errors()).hasSize(1);
    }

    @Test
    void theThreeScriptsShareTheState() {
        Outcome outcome = each("state.n++")
                .option("init", "sdc.state.n = 10")
                .option("destroy", "log.info('n=' + state.n); throw 'late'")
                .input(row("id", 1), row("id", 2))
                .run();
        assertThat(String.join("\n", outcome.log())).contains("n=12", "late");
    }

    @Nested
    class Conformance extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return each("if (record.value.id == 2) throw 'two'; record.value.n = ++sdc.state.n;")
                    .option("mode", "record")
                    .option("init", "state.n = 0")
                    .input(IntStream.range(0, 6).mapToObj(id -> row("id", id)).toList());
        }

        @Override
        protected Optional<StageTester> brokenStage() {
            return Optional.of(stage().option("mode", "batch"));
        }
    }
}
