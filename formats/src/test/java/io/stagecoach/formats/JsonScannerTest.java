package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.stagecoach.api.Column;
import io.stagecoach.api.Row;
import io.stagecoach.api.Type;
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
            {"x":{"y":null}}|{ "a" : [ 1 , -2.50,0.0000001, 0.0 ] , "b c":{ },"é":"\\t\\" \\\\"}|[-0,1e2]|["\\/","\\u0041"]|\
            {"a":{"a":1,"b":[true,false]},"b":{"a":2}}|{"$json":null}|{"$json":"[1]"}|"\\b\\f\\r\\/"|"tab\\there é"|{"aa":1,"a0":2,"0":3,"e":4}""".split("\\|"));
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
        Map<String, Object> documents = new TreeMap<>();
        for (String name : fields.keySet()) {
            if (fields.get(name) instanceof Map || fields.get(name) instanceof List) {
                Column column =
                        row.batch().column(row.batch().schema().indexOf(name)).fromJson();
                documents.put(name, List.of(converted(column, row, Type.JSON), converted(column, row, Type.TEXT)));
            }
        }
        return fields + " " + documents;
    }

    private static String converted(Column column, Row row, Type type) {
        return String.valueOf(Reading.CONVERSION
                .convert(column, type, (index, reason) -> fail(reason))
                .get(row.index()));
    }

    private static String object(Random random) {
        return IntStream.range(0, 4)
                .filter(field -> field == 2 || random.nextInt(4) > 0)
                .mapToObj(field -> "\"" + "fé".repeat(field) + (random.nextBoolean() ? "\":" : "\" : ")
                        + VALUES.get(random.nextInt(random.nextBoolean() ? VALUES.size() : 7)))
                .collect(Collectors.joining(random.nextBoolean() ? "," : " ,\n", "{", "}"));
    }
}
