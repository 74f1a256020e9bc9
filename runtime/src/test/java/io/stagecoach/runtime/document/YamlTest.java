package io.stagecoach.runtime.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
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

    @Test
    void aMapsOwnMembersWinAndThenTheEarlierMerged() {
        Node.Members read =
                (Node.Members) Yaml.read("{a: &a {x: 1, y: 1}, b: &b {y: 2, z: 2}, c: {<<: [*a, *b], x: 3}}");
        assertThat(wordsOf(read.members().get("c").value())).containsExactly("x", "3", "y", "1", "z", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"no", "on", "010", "1e3", "0x1F", "1_000", "1:30", "2027-01-02", "1.50", "<<", "it’s"})
    void aValueStaysAsItWasWritten(String value) {
        assertThat(wordsOf(Yaml.read("\uFEFFa: " + value + "\r\n"))).containsExactly("a", value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"“a”", "\u3000a", "NULL", "~", "!a", "&a"})
    void whatIsWrittenReadsBack(String text) {
        assertThat(wordsOf(Yaml.read(Yaml.writePlain(Map.of(text, text))))).containsExactly(text, text);
    }

    static Stream<Arguments> misreadings() {
        return Stream.of(
                arguments("a: !hunter2", "starts with !"),
                arguments("a: &hunter2", "starts with &"),
                arguments("a: “hunter2”", "curly"),
                arguments("a:\n\u00A0\u00A0b: hunter2", "U+00A0"),
                arguments("a:\u00A0hunter2\nb: 1", "U+00A0"),
                arguments("a: hunter2\u200B", "U+200B"),
                arguments("a：hunter2\nb: 1", "colon is a wide one"),
                arguments("a:\n\tb: hunter2", "tab"),
                arguments("a: \"C:\\data\"", "single quotes"),
                arguments("{a: ${env:X}}", "must be in quotes"),
                arguments("a: {{ hunter2 }}", "in quotes"),
                arguments("a: hunter2\u001A", "U+001A"),
                arguments("[".repeat(102), "100 deep"),
                arguments("a: &a " + "[".repeat(60) + "]".repeat(60) + "\nb: " + "[".repeat(60) + "*a", "100 deep"),
                arguments("a: &a [" + "x,".repeat(999) + "]\nb: [" + "*a,".repeat(300) + "]", "300,000 values"),
                arguments(
                        "a: &a " + "x".repeat(10_000) + "\nb: [" + "*a,".repeat(1000) + "]", "10,000,000 characters"));
    }

    @ParameterizedTest
    @MethodSource("misreadings")
    void whatWouldBeMisreadIsRefusedByItsCause(String text, String cause) {
        assertThatThrownBy(() -> Yaml.read(text))
                .isInstanceOf(DocumentException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    static Stream<Arguments> slips() {
        return Stream.of(
                arguments("    user:hunter2", "space is missing after the colon"),
                arguments("    user = hunter2", "not ="),
                arguments("    user hunter2", "lacks a colon"),
                arguments("     user: hunter2", "indented further"),
                arguments("   user: hunter2", "does not line up"),
                arguments("  -id: hunter2", "after the dash"),
                arguments("  - id:hunter2", "space is missing after the colon"),
                arguments("    where: a = 'hunter2: b'", "holds a colon"),
                arguments("    where: \"hunter2\" > 5", "goes on after its end"),
                arguments("    where: \"hunter2\" = 5", "goes on after its end"),
                arguments("    where: a <> 'hunter2 #b'", "start a comment"),
                arguments("    user: \"hunter2", "not closed"),
                arguments("    user: 'hunter2", "not closed"),
                arguments("    keys: [hunter2", "not closed"),
                arguments("    id: hunter2", "new stage"),
                arguments("    password: !hunter2!x", "in quotes"),
                arguments("    password: >hunter2", "in quotes"),
                arguments("      password = hunter2", "`password: value`"),
                arguments("    user: \"a\n    password: hunter2\"", "not closed"));
    }

    @ParameterizedTest
    @MethodSource("slips")
    void aSlipIsNamedAtItsOwnLine(String line, String cause) {
        assertThatThrownBy(() -> Yaml.read("stages:\n  - id: a\n" + line + "\n    table: 't'\n    create: true\n"))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2")
                .isInstanceOfSatisfying(
                        DocumentException.class,
                        e -> assertThat(e.position().line()).isEqualTo(3));
    }

    @Test
    void aTightFirstDashIsNamedAtItsOwnLine() {
        assertThatThrownBy(() -> Yaml.read("stages:\n  -id: a\n    table: t\n"))
                .hasMessageContaining("after the dash")
                .isInstanceOfSatisfying(
                        DocumentException.class,
                        e -> assertThat(e.position().line()).isEqualTo(2));
    }

    @Test
    void apostrophesAroundACommentAreNoSlip() {
        assertThat(wordsOf(Yaml.read("a: it's # isn't\nb: x = 'y' # don't")))
                .containsExactly("a", "it's", "b", "x = 'y'");
    }
}
