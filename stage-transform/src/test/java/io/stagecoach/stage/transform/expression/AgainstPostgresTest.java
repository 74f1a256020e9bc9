package io.stagecoach.stage.transform.expression;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Row;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random expressions over random rows give what PostgreSQL gives. */
class AgainstPostgresTest {
    /** In a form, a capital letter in angle brackets is an expression: integer, numeric, text, date or boolean. */
    private static final Map<Character, List<String>> FORMS = Map.of(
            'I',
                    List.of(
                            "(<I> + <I>)",
                            "(<I> - <I> * <I>)",
                            "(<I> % nullif(<I>, 0))",
                            "abs(<I>)",
                            "length(<T>)",
                            "strpos(<T>, <T>)",
                            "(<D> - <D>)",
                            "coalesce(<I>, <I>)",
                            "greatest(<I>, <I>)",
                            "case when <B> then <I> else <I> end",
                            "(- <I>)",
                            "extract(isodow from <D>)::int",
                            "extract(week from <D>)::int"),
            'N',
                    List.of(
                            "(<N> + <N>)",
                            "(<N> * <N>)",
                            "(<N> - <I>)",
                            "round(<N>, 1)",
                            "trunc(<N>)",
                            "floor(<N>)",
                            "least(<N>, <I>)",
                            "mod(<N>, nullif(<N>, 0))",
                            "div(<N>, nullif(<N>, 0))",
                            "round(cast(<N> as numeric(200, 30)) / nullif(<N>, 0), 4)"),
            'T',
                    List.of(
                            "(<T> || <T>)",
                            "concat(<T>, <I>)",
                            "substr(<T>, k, 2)",
                            "left(<T>, k)",
                            "right(<T>, k)",
                            "lpad(<T>, k, <T>)",
                            "rpad(<T>, 5, <T>)",
                            "replace(<T>, <T>, <T>)",
                            "trim(<T>)",
                            "rtrim(<T>, <T>)",
                            "reverse(<T>)",
                            "md5(<T>)",
                            "split_part(<T>, <T>, 2)",
                            "nullif(<T>, <T>)",
                            "case <I> when 1 then <T> when k then <T> end"),
            'D',
                    List.of(
                            "(<D> + k)",
                            "(<D> - interval '13' month)::date",
                            "date_trunc('week', <D>)::date",
                            "coalesce(<D>, <D>)"),
            'B',
                    List.of(
                            "<B> and <B>",
                            "<B> or <B>",
                            "not <B>",
                            "(<B>)",
                            "<I> < <N>",
                            "<N> >= <N>",
                            "<T> <= <T>",
                            "<D> <> <D>",
                            "<I> in (<I>, 2, <I>)",
                            "<T> not in ('a', <T>)",
                            "<N> not between <I> and <N>",
                            "<T> is null",
                            "(<B>) is not false",
                            "<I> is distinct from <I>",
                            "<T> like <T>",
                            "<T> like '%a_%'"));

    private static final Map<Character, List<String>> LEAVES = Map.of(
            'I', List.of("i", "k", "1", "3"),
            'N', List.of("n", "m", "0.50", "123456789012345678.9"),
            'T', List.of("s", "u", "s", "u", "('a' collate)"),
            'D', List.of("d", "date '2020-12-31'"),
            'B', List.of("b", "true", "false"));

    private final Random random = new Random(5);

    @Test
    void resultsAgree() {
        Map<String, String> fields = new LinkedHashMap<>();
        for (int index = 0; index < 500; index++) {
            fields.put("e" + index, expression("INTDB".charAt(index % 5), 1 + index % 3));
        }
        List<Map<String, Object>> rows =
                IntStream.range(0, 60).mapToObj(this::randomRow).toList();
        Outcome outcome = Bench.compute(fields.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, entry -> entry.getValue().replace(" collate", ""))))
                .input(rows)
                .run();
        assertThat(outcome.errors()).isEmpty();
        List<List<String>> expected = inPostgres(rows, fields.values());
        for (Batch batch : outcome.batches(BatchMaker.MAIN)) {
            for (Row row : batch) {
                int id = Integer.parseInt(row.getString("id"));
                for (int index = 0; index < fields.size(); index++) {
                    boolean number = index % 5 == 1;
                    assertThat(plain(row.getString("e" + index), number))
                            .as("%s of %s", fields.get("e" + index), rows.get(id))
                            .isEqualTo(plain(expected.get(id).get(index), number));
                }
            }
        }
        assertThat(outcome.rows()).hasSameSizeAs(rows);
    }

    private static List<List<String>> inPostgres(List<Map<String, Object>> rows, Collection<String> expressions) {
        try (Database database = Servers.postgres().newDatabase()) {
            database.execute(
                    "create table t (id int, i bigint, k int, n numeric, m numeric, s text, u text, d date, b boolean)",
                    rows.stream()
                            .map(row -> row.values().stream()
                                    .map(value -> value == null ? "null" : "'" + value + "'")
                                    .collect(Collectors.joining(",", "(", ")")))
                            .collect(Collectors.joining(",", "insert into t values ", "")),
                    "alter table t alter s type text collate \"C\", alter u type text collate \"C\"");
            return database.rows(expressions.stream()
                    .map(text -> "(" + text.replace(" collate", "::text collate \"C\"") + ")::text")
                    .collect(Collectors.joining(",", "select ", " from t order by id")));
        }
    }

    private static String plain(String value, boolean number) {
        return value != null && number
                ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                : value;
    }

    private String expression(char kind, int depth) {
        String form = pick((depth == 0 ? LEAVES : FORMS).get(kind));
        return java.util.regex.Pattern.compile("<([INTDB])>")
                .matcher(form)
                .replaceAll(hole -> expression(hole.group(1).charAt(0), depth - 1));
    }

    private Map<String, Object> randomRow(int id) {
        return row(
                "id",
                id,
                "i",
                maybe(random.nextInt(41) - 20),
                "k",
                maybe(random.nextInt(9) - 3),
                "n",
                maybe(BigDecimal.valueOf(random.nextInt(2001) - 1000, random.nextInt(4))),
                "m",
                maybe(BigDecimal.valueOf(random.nextLong() / 10, random.nextInt(7))),
                "s",
                maybe(text(6)),
                "u",
                maybe(text(3)),
                "d",
                maybe(LocalDate.ofEpochDay(random.nextInt(30_000))),
                "b",
                maybe(random.nextBoolean()));
    }

    private String text(int bound) {
        return Stream.generate(() -> pick(List.of("a", "a", "b", " ", "%", "_", "小", "😀", "～")))
                .limit(random.nextInt(bound))
                .collect(Collectors.joining());
    }

    private Object maybe(Object value) {
        return random.nextInt(6) == 0 ? null : value;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
