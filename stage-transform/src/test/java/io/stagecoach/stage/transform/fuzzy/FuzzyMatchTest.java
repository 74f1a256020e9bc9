package io.stagecoach.stage.transform.fuzzy;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Spool;
import io.stagecoach.api.Type;
import io.stagecoach.testkit.ProcessorConformance;
import io.stagecoach.testkit.StageTester;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FuzzyMatchTest {
    private final Random random = new Random(11);

    private static List<Map<String, Object>> names(String... names) {
        return Stream.of(names).map(name -> row("name", name)).toList();
    }

    private static StageTester matching(List<Map<String, Object>> input, List<Map<String, Object>> candidates) {
        return StageTester.of(FuzzyMatch.class)
                .option("keys", "name")
                .input(input)
                .side(candidates);
    }

    private static StageTester users() {
        return matching(names("小明", "小爱", "张三", "王五", "xiao ai", null), names("小明", "小兰", "小爱2", "张三2", "李四", "王五"));
    }

    private static List<String> matches(StageTester tester) {
        return tester.run().rows().stream()
                .map(row -> row.get("match") + " " + row.get("measure"))
                .toList();
    }

    @Test
    void eachRowGainsTheBestMatchAndItsMeasure() {
        assertThat(matches(users())).containsExactly("小明 0", "小兰 1", "张三2 1", "王五 0", "null null", "null null");
        assertThat(matches(users().option("min", 1).option("max", 1))).startsWith("小兰 1", "小兰 1", "张三2 1", "null null");
        assertThat(matches(users().option("algorithm", "jaro-winkler")).get(1)).startsWith("小爱2 0.91");
    }

    @Test
    void distancesCountCharactersAndTranspositions() {
        assertThat(matches(matching(names("a😀b"), names("ab😀")))).containsExactly("ab😀 2");
        assertThat(matches(matching(names("a😀b"), names("ab😀")).option("algorithm", "damerau-levenshtein")))
                .containsExactly("ab😀 1");
        assertThat(matches(matching(names("bob", "BoB"), names("BOB", "bob")).option("ignoreCase", true)))
                .containsExactly("bob 0", "BOB 0");
    }

    @ParameterizedTest
    @CsvSource({"soundex, M460", "refined-soundex, M80709", "metaphone, MLR", "double-metaphone, MLR"})
    void phoneticMatchesShareACodeAndTextWithoutLatinLettersHasNone(String algorithm, String code) {
        assertThat(matches(matching(names("Müller", "小明"), names("Miler", "Muller", "Smith", "小兰"))
                        .option("algorithm", algorithm)))
                .containsExactly("Muller " + code, "null null");
    }

    @Test
    void equalCandidatesAreToldApartByTheirFurtherFields() {
        List<Map<String, Object>> candidates = new ArrayList<>(
                List.of(row("name", "ab", "id", 2), row("name", "ab", "id", 1), row("name", "ac", "id", 0)));
        for (int turn = 0; turn < 3; turn++) {
            Collections.rotate(candidates, 1);
            assertThat(matching(names("a"), candidates)
                            .option("fields", Map.of("their_id", "id"))
                            .run()
                            .rows())
                    .containsExactly(row("name", "a", "match", "ab", "measure", 1L, "their_id", 1L));
        }
        assertThat(matching(names("a"), candidates)
                        .option("fields", "name")
                        .runExpectingFailure()
                        .message())
                .contains("{best_name: name}");
    }

    @ParameterizedTest
    @EnumSource(names = {"LEVENSHTEIN", "DAMERAU_LEVENSHTEIN", "JARO_WINKLER"})
    void pruningAndSpoolingFindWhatMeasuringEveryPairFinds(Algorithm algorithm) {
        List<String> candidates = words(300);
        List<String> inputs = words(300);
        for (boolean exactToo : List.of(true, false)) {
            Measure measure = algorithm.isDistance()
                    ? new Measure(algorithm, exactToo ? 0 : 2, 3, false)
                    : new Measure(algorithm, 0.6, exactToo ? 1 : 0.9, false);
            Collections.shuffle(candidates, random);
            Candidates index = new Candidates(measure, contextWithRoomFor(2));
            for (int start = 0; start < candidates.size(); start += 50) {
                ColumnBuilder texts = new ColumnBuilder(Type.TEXT);
                candidates.subList(start, start + 50).forEach(texts::add);
                index.add(Batch.of(Schema.of(Field.of("match", Type.TEXT)), List.of(texts.build()), 50));
            }
            assertThat(Stream.of(index.search(inputs.toArray(String[]::new)))
                            .map(search ->
                                    search.best() == null ? null : search.best().word().text))
                    .containsExactlyElementsOf(inputs.stream()
                            .map(input -> bestOfAll(input, candidates, measure))
                            .toList());
        }
    }

    @Test
    void editsAreCountedAlikeOnEitherSideOfSixtyFourCharacters() {
        for (int round = 0; round < 2000; round++) {
            String first = random.ints(random.nextInt(70), 'a', 'd')
                    .mapToObj(Character::toString)
                    .collect(Collectors.joining());
            String second = random.ints(random.nextInt(70), 'a', 'd')
                    .mapToObj(Character::toString)
                    .collect(Collectors.joining());
            boolean swaps = round % 2 == 0;
            Measure measure = new Measure(swaps ? Algorithm.DAMERAU_LEVENSHTEIN : Algorithm.LEVENSHTEIN, 0, 100, false);
            assertThat((int) measure.cost(new Word(first, measure), new Word(second, measure), 100))
                    .as("%s and %s", first, second)
                    .isEqualTo(
                            swaps
                                    ? new DamerauLevenshteinDistance().apply(first, second)
                                    : LevenshteinDistance.getDefaultInstance().apply(first, second));
        }
    }

    private static String bestOfAll(String input, List<String> candidates, Measure measure) {
        Function<String, Double> score = candidate -> switch (measure.algorithm()) {
            case LEVENSHTEIN ->
                (double) LevenshteinDistance.getDefaultInstance().apply(input, candidate);
            case DAMERAU_LEVENSHTEIN ->
                (double) new DamerauLevenshteinDistance().apply(input.replace('小', 'z'), candidate.replace('小', 'z'));
            default -> new JaroWinklerSimilarity().apply(input, candidate);
        };
        Comparator<String> lowest = Comparator.comparing(score);
        return candidates.stream()
                .filter(candidate -> score.apply(candidate) >= measure.min() && score.apply(candidate) <= measure.max())
                .min((measure.algorithm().isDistance() ? lowest : lowest.reversed())
                        .thenComparing(Comparator.naturalOrder()))
                .orElse(null);
    }

    private List<String> words(int count) {
        return Stream.generate(() -> random.ints(random.nextInt(9), 0, 7)
                        .mapToObj(index -> "abcd!1小".substring(index, index + 1))
                        .collect(Collectors.joining()))
                .limit(count)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** A budget that is spent after so many batches. */
    private static Context contextWithRoomFor(int batches) {
        int[] room = {batches};
        return (Context) java.lang.reflect.Proxy.newProxyInstance(
                Context.class.getClassLoader(),
                new Class<?>[] {Context.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "reserveMemory" -> room[0]-- > 0;
                    case "newSpool" -> new ListSpool(new ArrayList<>());
                    default -> false;
                });
    }

    private record ListSpool(List<Batch> batches) implements Spool {
        @Override
        public void add(Batch batch) {
            batches.add(batch);
        }

        @Override
        public java.util.Iterator<Batch> iterator() {
            return batches.iterator();
        }

        @Override
        public void close() {
            batches.clear();
        }
    }

    @Nested
    class Conforms extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return users().input(names("x".repeat(Word.MAX_LENGTH + 1)));
        }
    }
}
