package io.stagecoach.stage.script.janino;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.ProcessorConformance;
import io.stagecoach.testkit.StageTester;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class JavaTest {
    private static final String KETTLE = """
            import org.pentaho.di.core.exception.KettleException;
            import java.text.SimpleDateFormat;

            private long total;
            private FieldHelper age;
            private static final List SEEN = new ArrayList();

            public boolean processRow(StepMetaInterface smi, StepDataInterface sdi) throws KettleException {
              Object[] r = getRow();
              if (r == null) {
                setOutputDone();
                return false;
              }
              if (first) {
                first = false;
                total = 0;
                age = get(Fields.In, "AGE");
              }
              %s
              return true;
            }
            """;

    private static StageTester users(String script) {
        return StageTester.of(Java.class)
                .option("script", script)
                .input(row("id", 1, "name", "小明", "age", 90), row("id", 3, "name", "小兰", "age", 92));
    }

    @Test
    void aKettleBodyRunsUnchanged() {
        Outcome outcome = users(KETTLE.formatted("""
                String name = get(Fields.In, "name").getString(r);
                get(Fields.Out, "age1").setValue(r, age.getLong(r) * get(Fields.In, "id").getInteger(r) + 100);
                r = createOutputRow(r, data.outputRowMeta.size());
                get(Fields.Out, "name").setValue(r, name + "123");
                putRow(data.outputRowMeta, r);
                """)).run();
        assertThat(outcome.rows())
                .containsExactly(
                        row("id", 1L, "name", "小明123", "age", 90L, "age1", 190L),
                        row("id", 3L, "name", "小兰123", "age", 92L, "age1", 376L));
    }

    @Test
    void aKettleBodyRejectsRowsAndSetsDeclaredFieldsByPlace() {
        Outcome outcome = users(KETTLE.formatted("""
                if (age.getLong(r) == 90L) putError(data.outputRowMeta, r, 1, "too young", "age", "A1");
                else putRow(data.outputRowMeta, RowDataUtil.addValueData(r, getInputRowMeta().size(), getParameter("n")));
                """))
                .option("fields", Map.of("n", "integer"))
                .option("params", Map.of("n", "7"))
                .run();
        assertThat(outcome.rows()).containsExactly(row("id", 3L, "name", "小兰", "age", 92L, "n", 7L));
        assertThat(outcome.errors().get(0)).containsEntry("error_code", "A1").containsEntry("error_field", "age");
    }

    @Test
    void aKettleBodyKeepsTheDigitsOfTimes() {
        LocalDateTime time = LocalDateTime.parse("2021-05-19T11:27:46.123456");
        Outcome outcome = StageTester.of(Java.class)
                .option(
                        "script",
                        KETTLE.formatted(
                                "get(Fields.Out, \"copy\").setValue(r, get(Fields.In, \"at\").getDate(r)); putRow(data.outputRowMeta, r);"))
                .input(row("age", 1, "at", time))
                .run();
        assertThat(outcome.rows()).containsExactly(row("age", 1L, "at", time, "copy", time));
    }

    @Test
    void whatAKettleBodyCannotDoFailsWithTheReason() {
        assertThat(users(KETTLE.formatted("getRow();")).runExpectingFailure().message())
                .contains("line 19", "called twice");
        assertThat(users(KETTLE.formatted("r[3] = 1; putRow(data.outputRowMeta, r);"))
                        .runExpectingFailure()
                        .message())
                .contains("`fields`");
    }

    @Test
    void anExceptionLeavesNoHalfRow() {
        Outcome outcome = users(
                        "long id = row.getLong(\"id\");\nout.add(row).set(\"x\", 6 / (id - 1)).remove(\"name\");")
                .run();
        assertThat(outcome.rows()).containsExactly(row("id", 3L, "age", 92L, "x", 3L));
        assertThat((String) outcome.errors().get(0).get("error_message")).contains("line 2 of `script`", "by zero");
    }

    @Test
    void aFieldThatTheInputLacksIsRefusedUnlessTheScriptTestsForIt() {
        String read = "out.add(row).set(\"t\", row.getString(\"nmae\"));";
        assertThat(users(read).runExpectingFailure().message()).contains("no field \"nmae\"", "[id, name, age]");
        assertThat(users("if (row.has(\"nmae\")) " + read + " else out.add(row);")
                        .run()
                        .rows())
                .hasSize(2);
    }

    @Test
    void aKettleBodyEndsEarlyOnlyIfItSaysThatItsOutputIsDone() {
        assertThat(users(KETTLE.formatted("if (age.getLong(r) == 90L) return false;"))
                        .runExpectingFailure()
                        .message())
                .contains("would drop all further rows");
        Outcome outcome = users(KETTLE.formatted("if (age.getLong(r) == 90L) { setOutputDone(); return false; }"))
                .run();
        assertThat(outcome.rows()).isEmpty();
        assertThat(String.join("\n", outcome.log())).containsOnlyOnce("dropped 1 row that it had not read");
    }

    @Nested
    class ShortBody extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return tester("""
                    if (row.getLong("age") == 2) throw new Exception("two");
                    long total = (Long) state.getOrDefault("total", 0L) + row.getLong("age");
                    state.put("total", total);
                    out.add(row).set("total", total);
                    """);
        }

        StageTester tester(String script) {
            return StageTester.of(Java.class)
                    .option("script", script)
                    .input(IntStream.range(0, 6)
                            .mapToObj(age -> row("age", age))
                            .toList());
        }

        @Override
        protected Optional<StageTester> brokenStage() {
            return Optional.of(tester("out.to(\"nowhere\");"));
        }
    }

    @Nested
    class KettleBody extends ShortBody {
        @Override
        protected StageTester stage() {
            return tester(KETTLE.formatted("""
                    total += age.getLong(r);
                    SEEN.add(r[0]);
                    get(Fields.Out, "total").setValue(r, total + SEEN.size());
                    putRow(data.outputRowMeta, r);
                    """));
        }
    }
}
