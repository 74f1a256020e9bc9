package io.stagecoach.runtime.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTest {
    private static Stream<String> wordsOf(Node node) {
        if (node instanceof Node.Members map) {
            return map.members().entrySet().stream()
                    .flatMap(member -> Stream.concat(
                            Stream.of(member.getKey()),
                            wordsOf(member.getValue().value())));
        }
        return Stream.of(((Node.Scalar) node).text());
    }

    @Test
    void onlyABareMergeKeyMerges() {
        Node read = Yaml.read("""
                a: &a {x: "<<"}
                b: {<<: *a, '<<': {y: &y '<<'}}
                c: *y
                """);
        assertThat(wordsOf(read)).isEqualTo(List.of("a", "x", "<<", "b", "x", "<<", "<<", "y", "<<", "c", "<<"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cron: */5 * * * *", "cron: * * * * *", "path: *.csv"})
    void aLeadingStarAsksForQuotes(String text) {
        assertThatThrownBy(() -> Yaml.read(text)).hasMessageContaining("put text in quotes");
    }
}
