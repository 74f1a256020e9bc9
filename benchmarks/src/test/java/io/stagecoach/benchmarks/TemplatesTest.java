package io.stagecoach.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

final class TemplatesTest {
    @Test
    void valuesAreEscapedForTheLanguageOfTheFile() {
        Map<String, String> values = Map.of("password", "a\"/&<");

        assertThat(Templates.render("job.json", "{{password}}", values, Map.of()))
                .isEqualTo("a\\\"/&<");
        assertThat(Templates.render("load.hpl", "{{password}}", values, Map.of()))
                .isEqualTo("a\"/&amp;&lt;");
    }
}
