package io.stagecoach.stage.transform.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.time.Duration;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FinderTest {
    private final Random random = new Random(7);

    private String any(String choices) {
        String[] all = choices.split(" ", -1);
        return all[random.nextInt(all.length)];
    }

    private String items(int depth) {
        return IntStream.range(0, 1 + random.nextInt(3))
                .mapToObj(item -> depth < 2 && random.nextInt(3) == 0
                        ? any("( ( (?:") + items(depth + 1) + any(") ) ) ) ) )? |b)")
                        : any("a b k 小 . \\d \\S \\w \\. [ab] [^a] [a-c\\]] []a] \\p{Han} \\b ^ $ - 😀")
                                + any("   * + ? *? +? ?? {2} {1,} {0,2} {1,2}? {,2} {01}"))
                .collect(Collectors.joining());
    }

    @Test
    void simplePatternsMatchAsRe2Does() {
        int simple = 0;
        for (int round = 0; round < 3000; round++) {
            String written = items(0);
            Pattern pattern = Patterns.compile(written, random.nextInt(4) == 0);
            simple += SimplePattern.of(pattern) == null ? 0 : 1;
            Finder finder = new Finder(pattern, Duration.ofMinutes(1));
            for (int texts = 0; texts < 20; texts++) {
                String text = IntStream.range(0, random.nextInt(7))
                        .mapToObj(place -> any("a a a b b A K 1 . ] - 小 \n 😀"))
                        .collect(Collectors.joining());
                boolean whole = random.nextBoolean();
                Matcher expected = pattern.matcher(text);
                boolean found = whole ? expected.matches() : expected.find();
                assertThat(finder.match(text, whole))
                        .as("%s on %s", written, text)
                        .isEqualTo(found);
                for (int group = 0; found && group <= expected.groupCount(); group++) {
                    assertThat(finder.group(group))
                            .as("%s on %s", written, text)
                            .isEqualTo(expected.group(group));
                }
            }
        }
        assertThat(simple).isGreaterThan(500);
    }

    @Test
    void aPatternThatWouldBacktrackWithoutEndIsLeftToRe2() {
        assertThat(new Finder("a*".repeat(30) + "b", false).match("a".repeat(90), true))
                .isFalse();
    }

    @Test
    void readingTheTextAgainForEachMatchEndsAtTheTimeLimit() {
        Matcher matcher = new Finder(Patterns.compile("a*b|a", false), Duration.ZERO).over("a".repeat(200_000));
        assertThatThrownBy(() -> IntStream.range(0, 200_000).forEach(match -> matcher.find()))
                .hasMessageContaining("took too long on one value of 200000 characters");
    }
}
