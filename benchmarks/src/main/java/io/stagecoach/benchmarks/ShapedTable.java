package io.stagecoach.benchmarks;

import static java.util.stream.Collectors.joining;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Tables unlike the usual one, each as a select list over the row number {@code i}. */
enum ShapedTable {
    WIDE(
            "300 columns",
            40,
            columns(
                    100,
                    n -> "i + %1$d AS i%1$d, (i / 7.0 + %1$d)::numeric(12,2) AS n%1$d, 'x' || i AS t%1$d"
                            .formatted(n))),
    LARGE("1 MB values", 20_000, "i AS id, repeat(md5(i::text), 32768) AS body"),
    NULLS(
            "mostly NULL",
            4,
            "i AS id, " + columns(30, n -> "CASE WHEN i %% 10 = %d THEN i END AS i%d".formatted(n % 10, n))),
    CHINESE("Chinese text", 4, "i AS id, '客户' || i AS name, repeat('数据在两个库之间流动', 4) || i AS note"),
    NESTED(
            "uuid, jsonb and arrays",
            4,
            "i AS id, md5(i::text)::uuid AS token, jsonb_build_object('a', i, 'b', 'x' || i, 'c', ARRAY[1, 2, i]) AS doc,"
                    + " ARRAY[i, i + 1, i + 2] AS numbers, ARRAY['a' || i, 'b c'] AS words");

    private final String title;
    private final int divisor;
    private final String columns;

    ShapedTable(String title, int divisor, String columns) {
        this.title = title;
        this.divisor = divisor;
        this.columns = columns;
    }

    private static String columns(int count, IntFunction<String> column) {
        return IntStream.range(0, count).mapToObj(column).collect(joining(", "));
    }

    String title() {
        return title;
    }

    /** The query for its rows when {@code --rows} is {@code scale}. */
    String query(int scale) {
        return "SELECT " + columns + " FROM generate_series(1, " + Math.max(1, scale / divisor) + ") AS i";
    }
}
