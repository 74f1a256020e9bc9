package io.stagecoach.stage.script.groovy;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.ProcessorConformance;
import io.stagecoach.testkit.StageTester;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroovyTest {
    private static StageTester script(String script) {
        return StageTester.of(Groovy.class).option("script", script);
    }

    @Test
    void setsFieldsWithoutRounding() {
        BigDecimal price = new BigDecimal("12345678901234567890.10");
        Outcome outcome = script("""
                def twice(x) { x * 2 }
                out.add(row).set('label', "${row.name}:${row['id']}").set('total', twice(row.price)).set('xs', (1..2).collect { it })
                """)
                .input(row("id", 9007199254740993L, "name", "a", "price", price))
                .run();
        assertThat(outcome.rows().get(0))
                .containsEntry("label", "a:9007199254740993")
                .containsEntry("total", price.add(price))
                .containsEntry("xs", List.of(1L, 2L));
    }

    @Test
    void aFieldMayHaveTheNameOfOneOfTheRowsOwnMembers() {
        Outcome outcome = script(
                        "def r = row; out.add().set('x', [row.index, r.batch, row['class'], row.operation, r.getLong('index')])")
                .input(row("index", 7, "batch", "b", "class", "c", "operation", "o"))
                .run();
        assertThat(outcome.rows()).containsExactly(row("x", List.of(7L, "b", "c", "o", 7L)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            row.nmae              # no field "nmae"
            row['nmae']           # no field "nmae"
            row.getString('nmae') # no field "nmae"
            row.name = 'x'        # rows are read-only
            row['other'] += 'x'   # rows are read-only
            """)
    void aMisuseOfTheRowIsRefusedAtItsLine(String line, String reason) {
        assertThat(script("out.add(row)\n" + line)
                        .input(row("name", "a"))
                        .runExpectingFailure()
                        .message())
                .contains("line 2 of `script`", reason);
    }

    @Test
    void optionalFieldsAndOtherVariablesNamedRowAreNotRefused() {
        Outcome outcome = script("""
                def own = [[:]].collect { row -> row.a = 1; row.a }
                out.add().set('x', [row.has('nick') ? row.nick : row.NAME] + own)
                """).input(row("name", "a")).run();
        assertThat(outcome.rows()).containsExactly(row("x", List.of("a", 1L)));
    }

    @Nested
    class Conformance extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return script("""
                    @groovy.transform.Field int count = 0
                    assert row.id != 2
                    state.total = (state.total ?: 0) + row.id
                    state.last = "id ${row.id}"
                    out.add(row).set('total', state.total).set('count', ++count)
                    """)
                    .input(IntStream.range(0, 4).mapToObj(id -> row("id", id)).toList());
        }

        @Override
        protected Optional<StageTester> brokenStage() {
            return Optional.of(
                    stage().option("script", "out.add(row); throw new StageException('broken', 'on purpose')"));
        }
    }
}
