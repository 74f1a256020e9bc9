package io.stagecoach.stage.transform.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
            (a)\\1 → back-reference
            a(?=b) → look-ahead
            a*+ → possessive
            [a-z&&[^x]] → class inside a class
            ((a{1000}){1000}){1000} → too large
            a{1000}(?i){1000}(?i){1000} → too large
            (a?){1000}(b?){1000} → too large
            (a → missing closing )
            """)
    void refusesWithTheReason(String pattern, String reason) {
        assertThatThrownBy(() -> Patterns.compile(pattern, false)).hasMessageContaining(reason);
    }

    @Test
    void readsTheUsualJavaPatterns() {
        assertThat(Patterns.compile("[\\u4e00-\\u9fa5]{2}\\Q(?=\\1\\E[]\\[]+[[:digit:]]+?\\p{Han}", false)
                        .matches("小明(?=\\1][12三"))
                .isTrue();
    }

    @Test
    void patternsThatBacktrackElsewhereFinish() {
        assertThat(Patterns.compile("(a+)+b", false).matches("a".repeat(50_000)))
                .isFalse();
        assertThat(Patterns.compile("(?:a?){900}", false).matches("a".repeat(100)))
                .isTrue();
        assertThat(new LikePattern("%a".repeat(100) + "b", "").matches("a".repeat(50_000)))
                .isFalse();
    }
}
