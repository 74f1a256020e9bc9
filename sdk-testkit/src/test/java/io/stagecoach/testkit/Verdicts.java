package io.stagecoach.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestExecutionResult.Status;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineTestKit;

/** What JUnit makes of a conformance suite, by rule. */
record Verdicts(Map<String, TestExecutionResult> results) {
    static final Duration PATIENCE = Duration.ofSeconds(3);

    static Verdicts of(Class<? extends Conformance> suite) {
        return of(DiscoverySelectors.selectClass(suite));
    }

    static Verdicts of(Class<? extends Conformance> suite, String rule) {
        return of(DiscoverySelectors.selectMethod(suite, rule));
    }

    private static Verdicts of(DiscoverySelector selector) {
        Map<String, TestExecutionResult> results = new TreeMap<>();
        EngineTestKit.engine("junit-jupiter").selectors(selector).execute().testEvents().finished().stream()
                .forEach(event -> results.put(
                        event.getTestDescriptor().getDisplayName().replace("()", ""),
                        event.getRequiredPayload(TestExecutionResult.class)));
        assertThat(results).isNotEmpty();
        return new Verdicts(results);
    }

    Verdicts failed(String rule, String... explanation) {
        return ended(Status.FAILED, rule, explanation);
    }

    Verdicts skipped(String rule, String... explanation) {
        return ended(Status.ABORTED, rule, explanation);
    }

    /** Every rule has passed but the given ones. */
    Verdicts passedAllBut(String... rules) {
        Map<String, TestExecutionResult> others = new TreeMap<>(results);
        others.values().removeIf(result -> result.getStatus() == Status.SUCCESSFUL);
        assertThat(others).containsOnlyKeys(rules);
        return this;
    }

    private Verdicts ended(Status status, String rule, String... explanation) {
        TestExecutionResult result = results.get(rule);
        assertThat(result.getStatus()).as("%s: %s", rule, result).isEqualTo(status);
        assertThat(result.getThrowable().orElseThrow()).hasMessageContainingAll(explanation);
        return this;
    }
}
