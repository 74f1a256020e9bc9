package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Row;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonScannerTest {
    private static final List<String> VALUES = List.of("""
            0|-0|-0.0|12|-7|1.50|-0.25|1e3|2E-2|999999999999999999|9999999999999999999|0.123456789012345678|NaN|true|\
            false|null|""|"plain text of some length"|"é小明, and more after it"|"a\\"b\\\\"|"\\u00e9\\n"|[]|[1,"]",{"a":"}"}]|\
            {"x":{"y":null}}""".split("\\|"));
    private static final byte[] DAMAGE = "{}[]\",:.-0e\\ \né".getBytes(UTF_8);

    @Test
    void whatItTakesIsWhatTheParserReads() throws IOException {
        Random random = new Random(1);
        RowColumns rows = new RowColumns(List.of());
        JsonScanner scanner = new JsonScanner(rows);
        for (int batch = 0; batch < 2000; batch++) {
            List<String> expected = new ArrayList<>();
            for (int message = 0; message < 10; message++) {
                byte[] bytes = ("[" + object(random) + "1}").getBytes(UTF_8);
                boolean damaged = random.nextBoolean();
                if (damaged) {
                    bytes[random.nextInt(bytes.length)] = DAMAGE[random.nextInt(DAMAGE.length)];
                }
                boolean taken = scanner.add(bytes, 1, bytes.length - 2);
                assertThat(taken || damaged).as(new String(bytes, UTF_8)).isTrue();
                if (taken) {
                    new Utf8Check().require(bytes, 1, bytes.length - 2);
                    expected.add(spelled(Row.of(JsonValues.object(bytes, 1, bytes.length - 2))));
                    rows.endRow();
                }
            }
            assertThat(rows.build(true)).map(JsonScannerTest::spelled).isEqualTo(expected);
        }
    }

    private static String spelled(Row row) {
        Map<String, Object> fields = new TreeMap<>(row.toMap());
        fields.replaceAll((name, value) -> value instanceof BigDecimal number ? number.toPlainString() + "d" : value);
        return fields.toString();
    }

    private static String object(Random random) {
        return IntStream.range(0, 4)
                .filter(field -> field == 2 || random.nextInt(4) > 0)
                .mapToObj(field -> "\"" + "fé".repeat(field) + (random.nextBoolean() ? "\":" : "\" : ")
                        + VALUES.get(random.nextInt(random.nextBoolean() ? VALUES.size() : 7)))
                .collect(Collectors.joining(random.nextBoolean() ? "," : " ,\n", "{", "}"));
    }
}
