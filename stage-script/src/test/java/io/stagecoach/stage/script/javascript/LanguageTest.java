package io.stagecoach.stage.script.javascript;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.StageTester;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What scripts compute, in particular with numbers that a double can't hold. */
class LanguageTest {
    private static StageTester computing(String script) {
        return KettleStyleTest.script(script)
                .input(row("id", 9007199254740993L, "price", new BigDecimal("19.90"), "n", 3, "real", 2.0));
    }

    private static void assertValues(String table) {
        List<String[]> cases =
                table.lines().map(line -> line.split(" +==> ", 2)).toList();
        String script = cases.stream()
                .map(each -> "(() => { " + each[0] + " })()")
                .collect(Collectors.joining(",\n", "var out = [", "];"));
        Outcome outcome = computing(script).run();
        assertThat(outcome.errors()).isEmpty();
        List<?> values = (List<?>) outcome.rows().get(0).get("out");
        assertThat(IntStream.range(0, cases.size())
                        .mapToObj(index -> cases.get(index)[0] + " ==> " + values.get(index)))
                .containsExactlyElementsOf(
                        cases.stream().map(each -> each[0] + " ==> " + each[1]).toList());
    }

    @Test
    void arithmeticIsExact() {
        assertValues("""
                return id + 2 ==> 9007199254740995
                return -id * 10 ==> -90071992547409930
                return id % 10 ==> 3
                return Math.floor(id / 7) ==> 1286742750677284
                return id / 2 ==> 4503599627370496.5
                return [id == 9007199254740993, id === 9007199254740992, id > id - 1, id == null] ==> [true, false, true, false]
                return id ? id || 0 : 0 ==> 9007199254740993
                return [typeof id, !id, isNaN(id), Math.max(id, 1)] ==> [number, false, false, 9007199254740993]
                return ['' + id, `${id}`, String(id), id.toString()].join() ==> 9007199254740993,9007199254740993,9007199254740993,9007199254740993
                return JSON.stringify({id, price}) ==> {"id":9007199254740993,"price":19.90}
                return JSON.parse('{"a":9007199254740993,"b":"9007199254740993 "}').a + 1 ==> 9007199254740994
                return parseInt('9007199254740993') - Number('9007199254740992') ==> 1
                return 99999999 * 99999999 ==> 9999999800000001
                let x = id; x++; x += 1; return [x--, x] ==> [9007199254740995, 9007199254740994]
                let o = {a: id}; o.a++; o['a'] += 1; return [o.a++, ++o.a] ==> [9007199254740995, 9007199254740997]
                let o = {}; o[id] = 1; return [Object.keys(o), id in o] ==> [[9007199254740993], true]
                return price * n ==> 59.70
                return price * 1.1 + 0.1 ==> 21.990
                return price / 3 * 3 ==> 19.90
                return (price / 3).toFixed(2) ==> 6.63
                return Math.round(price / 3 * 100) / 100 ==> 6.63
                return [real * 2, 6 / 3, 2 * 3, 0.1 + 0.2] ==> [4.0, 2.0, 6, 0.30000000000000004]
                return [2 ** 62 + 1, 7n / 2n, BigInt(id) + 1n] ==> [4611686018427387905, 3, 9007199254740994]
                """);
    }

    @Test
    void theLanguageMeansWhatItsStandardSays() {
        assertValues("""
                let r = []; for (let i = 0; i < 3; i++) { const d = i * 2; r.push(d); } return r ==> [0, 2, 4]
                let r = []; for (const x of [1, 2]) r.push(x); return r ==> [1, 2]
                let r = []; for (const k in {a: 1, b: 2}) r.push(k); return r ==> [a, b]
                let r = []; for (let i = 0; i < 2; i++) { let x; if (i == 0) x = 1; r.push(x); } return r ==> [1, null]
                let r = []; for (let i = 0; i < 2; i++) { let own = i; r.push(() => own); } return r.map(f => f()) ==> [0, 1]
                let r = [], i = 0; while (i < 2) { const own = i++; r.push(() => own); } return r.map(f => f()) ==> [0, 1]
                const a = 1; { const a = 2; } return [a, 'const a'] ==> [1, const a]
                let r = []; for (const [k, v] of Object.entries({a: 1})) r.push(k + v); return r ==> [a1]
                const {a, b = 2} = {a: 1}, [c] = [3]; return a + b + c ==> 6
                let o = null; return [o?.a, o ?? 1, o?.[n], o?.toString(), 0 && 1, '' || 2] ==> [null, 1, null, null, 0, 2]
                let o = {a: 0, b: null}; o.a ||= 5; o.b ??= 6; o.a <<= 1; return o ==> {a=10, b=6}
                return [...[1, 2], 3].concat(Object.keys({...{a: 1}, ['k' + n]: 2})) ==> [1, 2, 3, a, k3]
                function* g() { let i = 0; while (i < 2) yield i++ + 1; } return Array.from(g()) ==> [1, 2]
                let r = []; for (let i = 0; i < 3; i++) { let own = i; function f() { return own; } r.push(f); } return r.map(f => f()) ==> [0, 1, 2]
                let r = []; for (let i = 0; i < 2; i++) { const [a] = [i], {b} = {b: i}; r.push(() => a + b); } return r.map(f => f()) ==> [0, 2]
                let x = 1; switch (n) { case 3: let x = 2; } return x ==> 1
                let x = 1; try { let x = 2; } finally { } return x ==> 1
                let x = 1, r = []; for (let x of [2]) r.push(x); return [x, r] ==> [1, [2]]
                function f(a) { 'use strict'; a = 2; return arguments[0]; } return f(1) ==> 1
                let a = 1, b = 2; [a, b] = [b, a + b]; return [a, b, (function (...xs) { return xs.length; })(1, 2)] ==> [2, 3, 2]
                switch (n) { case 3: return 'three'; default: return 'other'; } ==> three
                return ((a, b = a + 1) => a + b)(1) ==> 3
                return ['1' + 1, '3' * '2', null + 1, [1] + 1, 'b' > 'a', 1 / -0] ==> [11, 6, 1, 11, true, -Infinity]
                return ['10' < '9', '10' < 9, '7' == 7, '7' === 7, 'x' != 7, '' == 0, '1234567890' * 2] ==> [true, false, true, false, true, true, 2469135780]
                return [' ab '.trim().padStart(3, 'x').slice(1).concat('c'), 'aB'.toUpperCase(), 'abc'.indexOf('c')] ==> [abc, AB, 2]
                return ['i'.toLocaleUpperCase(), new Date(0).getHours()] ==> [I, 0]
                return [typeof java, typeof Packages, typeof JavaImporter] ==> [undefined, undefined, undefined]
                try { null.x } catch (e) { return [typeof e.rhinoException, e.name] } ==> [undefined, TypeError]
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Math.sqrt(id)", "id & 1", "[id].join()", "price / 3"})
    void whatWouldLoseDigitsIsAnErrorRow(String expression) {
        Outcome outcome = computing("var out = " + expression).run();
        assertThat(outcome.rows()).isEmpty();
        assertThat((String) outcome.errors().get(0).get("error_message"))
                .containsAnyOf("would lose digits", "never ends");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            for (let i = 0; i < 3; i++) fs.push(() => i);           # the loop's variable "i"
            for (const x of [1]) { fs.push(function () { x }); }    # the loop's variable "x"
            const a = 1; a = 2;                                     # is a constant
            eval('1');                                              # eval is not available
            var a = ;                                               # syntax error
            """)
    void whatTheEngineGetsWrongIsRefused(String statement, String reason) {
        assertThat(computing("var fs = [];\n" + statement).runExpectingFailure().message())
                .contains("line 2 of `script`", reason);
    }
}
