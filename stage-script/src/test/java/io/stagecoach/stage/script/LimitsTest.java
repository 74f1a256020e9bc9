package io.stagecoach.stage.script;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.stage.script.groovy.Groovy;
import io.stagecoach.stage.script.janino.Java;
import io.stagecoach.stage.script.javascript.JavaScript;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.ProcessorConformance;
import io.stagecoach.testkit.StageTester;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
    private static StageTester tester(String language, String secondLine) {
        return switch (language) {
            case "java" -> StageTester.of(Java.class).option("script", "out.add(row);\n" + secondLine);
            case "groovy" -> StageTester.of(Groovy.class).option("script", "out.add(row)\n" + secondLine);
            default -> StageTester.of(JavaScript.class).option("script", "var a = 1;\n" + secondLine);
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            javascript # for (;;);
            javascript # while (true) { try { while (true) {} } catch (e) {} finally { continue; } }
            javascript # /(a+)+b/.test('a'.repeat(60));
            javascript # function f(n) { return n < 2 ? 1 : f(n - 1) + f(n - 2); } f(200);
            java       # for (;;);
            java       # do { try { while (row != null) row.index(); } catch (Throwable t) {} } while (true);
            java       # try { while (row != null) Thread.sleep(5); } catch (Error e) {}
            groovy     # while (true);
            groovy     # 1L.upto(Long.MAX_VALUE) { }
            """)
    void anEndlessLoopFailsTheStageWithItsLine(String language, String loop) {
        Outcome outcome = tester(language, loop)
                .option("timeout", language.equals("groovy") ? "1s" : "200ms")
                .input(row("id", 1))
                .runExpectingFailure();
        assertThat(outcome.message()).contains("line 2 of `script`", "without finishing");
    }

    @Test
    void aCallThatNothingCanEndFailsTheRunWithItsName() {
        Outcome outcome = tester("java", "new java.util.concurrent.Semaphore(0).acquireUninterruptibly();")
                .option("timeout", "200ms")
                .input(row("id", 1))
                .runExpectingFailure();
        assertThat(outcome.message())
                .contains("line 2 of `script`", "stuck in java.util.concurrent.Semaphore.acquireUninterruptibly");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            javascript # function f() { return f() + 1; } f();
            java       # new Object() { int f() { return f() + 1; } }.f();
            groovy     # def f() { f() + 1 }; f()
            """)
    void endlessRecursionFailsTheStageWithItsLine(String language, String recursion) {
        assertThat(tester(language, recursion)
                        .input(row("id", 1))
                        .runExpectingFailure()
                        .message())
                .contains("line 2 of `script`", "nested too deeply");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            javascript # var next = next || (n => () => ++n)(0);
            java       # state.put("lock", new Object());
            """)
    void stateThatCannotBeSavedIsRefusedOnlyInARunThatCommitsAsItGoes(String language, String script) {
        Supplier<StageTester> stage = () -> tester(language, script).input(row("id", 1), row("id", 2));
        assertThat(stage.get().run().rows()).hasSize(2);
        ProcessorConformance committing = new ProcessorConformance() {
            @Override
            protected StageTester stage() {
                return stage.get();
            }
        };
        assertThatThrownBy(committing::givesTheSameResultWhenResumed).hasMessageContaining("state can't be saved");
    }
}
