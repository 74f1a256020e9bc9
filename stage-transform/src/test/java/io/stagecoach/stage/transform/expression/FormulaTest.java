package io.stagecoach.stage.transform.expression;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.Template;
import io.stagecoach.testkit.Outcome;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormulaTest {
    /** Each line is an expression, an arrow, and its result as text. */
    private static final String RESULTS = """
            n / 2 → 3.5
            10 / 4 * 2 → 5.0
            1 / 3 → 0.3333333333333333
            div(n, 2) + -n % 4 → 0
            0.1 + 0.2 = 0.3 → true
            price * n → 139.30
            9007199254740993 + n → 9007199254741000
            -9223372036854775808 + n → -9223372036854775801
            99999999999999999999 * price → 1989999999999999999980.10
            ratio * n → 3.5
            digits + 1 → 43
            digits > 5 and not digits > '5' → true
            round(price) || ' ' || round(-2.5) || ' ' || round(1250, -2) || ' ' || floor(ratio) → 20 -3 1300 0.0
            power(2, 10) → 1024.0
            nothing = nothing → null
            nothing + 1 is null → true
            d + nothing → null
            nvl(nothing, 3) = ifnull(nothing, 3) → true
            nothing and false → false
            n not in (1, null) → null
            n in (1, 7.0) and s in ('a😀小b') → true
            nothing is not distinct from null → true
            (n > nothing) is not true → true
            concat(s, nothing, n) → a😀小b7
            concat_ws('-', n, nothing, d) → 7-2024-01-31
            case when n = 7 then 0 else 1 / (n - 7) end → 0
            n = 7 or 1 / (n - 7) > 0 → true
            1 / (n - 7) > 0 and n <> 7 → false
            case n when 1 then 'one' when 7 then 'seven' end → seven
            try_cast(s as integer) → null
            cast(price as decimal(5, 0)) → 20
            digits::int + 1 → 43
            greatest(n, nothing, price) → 19.90
            length(s) || substring(s from 2 for 2) || right(s, 1) || position('b' in s) → 4😀小b4
            lpad(s, 7, '😀-') || '|' || rpad(s, 2) → 😀-😀a😀小b|a😀
            trim(leading 'a😀' from s) || trim(' x ') || trim(from ' y ') || trim('xax', 'x') → 小bxya
            overlay(s placing '**' from 2 for 1) → a**小b
            upper('title') || lower('TITLE') → TITLEtitle
            md5('abc') → 900150983cd24fb0d6963f7d28e17f72
            sha1('abc') → a9993e364706816aba3e25717850c26c9cd0d89d
            s like 'a_小%' and s not ilike 'B%' and '5%' like '5!%' escape '!' → true
            s ~ '\\p{Han}' and s !~* 'C' and s regexp '^a' → true
            regexp_extract('id=12', '=(\\d+)') || regexp_replace(s, '(.)小', '[\\1]') → 12a[😀]b
            regexp_replace('😀a', 'x*', '-') → -😀-a-
            "first name" || `姓名` || 姓名 || N → Ann小明小明7
            'it''s \\' /* 'a' */ || '--' -- "b → it's \\--
            d + 1 → 2024-02-01
            d + interval '1' month → 2024-02-29
            d - interval n day → 2024-01-24
            t + interval '1 day 2 hours' → 2024-03-31 15:45:10
            date '2024-03-01' - d → 30
            d < '2024-01-31 00:00:01' and t between d and '2024-04-01' → true
            extract(dow from d) + year(t) + quarter(d) → 2028
            date_trunc('quarter', t) → 2024-01-01 00:00:00
            date_diff('hour', d, t) → 1429
            date_add('millisecond', 5, t) → 2024-03-30 13:45:10.005
            last_day(make_date(2023, 2, n)) → 2023-02-28
            to_char(d, 'EEE d MMM yyyy') → Wed 31 Jan 2024
            to_date('01/02/2024', 'dd/MM/yyyy') → 2024-02-01
            date(z) → 2024-03-31
            z + interval '1' day → 2024-03-31T22:30:00Z
            z + interval '24' hour → 2024-03-31T23:30:00Z
            z at time zone 'Asia/Shanghai' → 2024-03-31 07:30:00
            to_timestamp(extract(epoch from z) + 0.5) → 2024-03-30T23:30:00.500Z
            now() = current_timestamp and date(localtimestamp) = current_date and now() > z → true
            """;

    @Test
    void expressionsGiveTheDocumentedResults() {
        Map<String, String> fields = new LinkedHashMap<>();
        Map<String, String> expected = new LinkedHashMap<>();
        for (String[] line : RESULTS.lines().map(text -> text.split(" → ", -1)).toList()) {
            fields.put("=" + line[0], line[0]);
            expected.put("=" + line[0], line[1]);
        }
        Outcome outcome = Bench.compute(fields)
                .setting("timeZone", "Europe/Berlin")
                .input(Bench.sample())
                .run();
        assertThat(outcome.errors()).isEmpty();
        Row result = outcome.batches(BatchMaker.MAIN).get(0).row(0);
        Map<String, String> actual = new LinkedHashMap<>();
        expected.keySet().forEach(name -> actual.put(name, String.valueOf(result.getString(name))));
        assertThat(actual.entrySet()).containsExactlyElementsOf(expected.entrySet());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '§', textBlock = """
            9223372036854775807 + n → overflow
            abs(-9223372036854775801 - n) → overflow
            price * 1e999 → overflow
            coalesce(n / (n - 7), 0) → division by zero
            (price % 0) is null → division by zero
            s + 1 → in field "s" can't be read as decimal
            cast(price as integer) → not a whole number
            lpad(s, n * 1000000) → 1000000 characters at most
            replace(repeat(s, 100000), 'a', repeat('x', 1000)) → longer than
            make_date(2023, 2, n + 23) → FEBRUARY 30
            """)
    void aRowThatCannotBeEvaluatedIsAnErrorRow(String expression, String message) {
        Outcome outcome =
                Bench.compute(Map.of("x", expression)).input(Bench.sample()).run();
        assertThat(outcome.rows()).isEmpty();
        assertThat(outcome.errors())
                .singleElement()
                .satisfies(
                        error -> assertThat((String) error.get("error_message")).contains(message));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '§', textBlock = """
            n > → ends too early
            n 'x' → syntax error at: 'x'
            s = 'a' 'b' → syntax error
            n; drop table t → syntax error at: ;
            s = 'a → closing ' is missing
            n，1 → syntax error
            n == 1 → write =
            n // 2 → no operator //
            prise * 2 → Did you mean "price"?
            lenght(s) → Did you mean "length"?
            upper(s, s) → takes 1 argument, not 2
            upper(distinct s) → not supported
            (select 1) → not supported
            java.lang.System.exit(1) → no function
            n > d → in n > d: bigint and date don't go together
            n > 'many' → "many" can't be read as
            n and true → a condition is needed
            d * 2 → a number is needed, but the field "d" is date
            s || n + 1 → add parentheses
            cast(d as boolean) → date can't be cast to boolean
            cast(n as integre) → Did you mean "integer"?
            to_char(d, 'YYYY-MM-DD') → Write it like dd/MM/yyyy
            s ~ '(a)\\1' → back-reference
            s ~ digits → must be constant
            current_date → timeZone
            """)
    void aMistakeIsReportedBeforeAnyRow(String expression, String message) {
        Outcome outcome =
                Bench.compute(Map.of("x", expression)).input(Bench.sample()).runExpectingFailure();
        assertThat(outcome.message()).contains(message);
        assertThat(outcome.errors()).isEmpty();
    }

    @Test
    void everyFunctionThatIsSuggestedExists() {
        for (String name : Translator.functionNames()) {
            assertThatThrownBy(() -> Bench.constant(Template.of(name + "(true, date '2024-01-01', 1, 1, 1) + true")))
                    .as(name)
                    .hasMessageNotContaining("no function");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"' or '1'='1", "1) or (true", "\\", "\" -- /*", "007", "'0'", ""})
    void aSubstitutedValueStaysAValue(String value) {
        assertThat(Bench.constant(
                        new Template(List.of("", " || '<", ">' /* ", " */"), List.of(value, value, "*/" + value))))
                .isEqualTo(value + "<" + value + ">");
    }

    @Test
    void aBareValueThatIsANumberComparesAsOne() {
        assertThat(Bench.constant(new Template(List.of("'10' > ", ""), List.of("9"))))
                .isEqualTo(true);
        assertThat(Bench.constant(new Template(List.of("1-", ""), List.of("-2"))))
                .isEqualTo(3L);
        assertThat(Bench.constant(new Template(List.of("date '", "' + interval ", " day"), List.of("2024-01-01", "2"))))
                .isEqualTo(LocalDate.of(2024, 1, 3));
    }

    @Test
    void sizeAndNestingAreBounded() {
        for (String text : List.of(
                "(".repeat(51) + "1" + ")".repeat(51),
                "1" + "+1".repeat(40_000),
                "1".repeat(100_001),
                "case when true then ".repeat(300) + "1" + " end".repeat(300))) {
            assertThatThrownBy(() -> Bench.constant(Template.of(text)))
                    .hasMessageMatching("(?s).*(deep|at most|intricate).*");
        }
        String doubling = "nullif(".repeat(40) + "n" + ", 1)".repeat(40);
        assertThat(Bench.compute(Map.of("x", doubling))
                        .input(Bench.sample())
                        .runExpectingFailure()
                        .message())
                .contains("steps a row");
        assertThat(Bench.constant(Template.of("1 = 2 or ".repeat(2000) + "true")))
                .isEqualTo(true);
    }

    @Test
    void eachValueOfAMixedFieldIsTreatedByItsOwnType() {
        Outcome outcome = Bench.compute(Map.of("big", "v > 9"))
                .input(row("v", 10), row("v", "8"), row("v", 9.5), row("v", null), row("v", true), row("v", List.of(1)))
                .run();
        assertThat(outcome.rows()).extracting(result -> result.get("big")).containsExactly(true, false, true, null);
        assertThat(outcome.errors()).hasSize(2);
    }

    @Test
    void anUpdateThatLacksAFieldDoesNotGainANull() {
        Outcome outcome = Bench.compute(Map.of("name", "upper(name)"))
                .input(Operation.UPDATE, row("id", 1, "name", "a"), row("id", 2), row("id", 3, "name", null))
                .run();
        assertThat(outcome.rows())
                .containsExactly(row("id", 1L, "name", "A"), row("id", 2L), row("id", 3L, "name", null));
        assertThat(outcome.operations()).containsOnly(Operation.UPDATE);
    }

    @Test
    void largeResultsLeaveInSmallerBatches() {
        Outcome outcome = Bench.compute(Map.of("wide", "lpad(n, 1000000)"))
                .input(IntStream.range(0, 20).mapToObj(n -> row("n", n)).toList())
                .run();
        assertThat(outcome.rows())
                .extracting(result -> (Long) result.get("n"))
                .hasSize(20)
                .isSorted();
        assertThat(outcome.batches(BatchMaker.MAIN)).allMatch(batch -> batch.size() <= 4);
    }
}
