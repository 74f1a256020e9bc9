package io.stagecoach.formats;

import static io.stagecoach.formats.Reading.json;
import static io.stagecoach.formats.Reading.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"a\":1},{\"a\":\"]\\\"}\"}]",
                "\uFEFF[\r\n  {\r\n \"a\": 1\r\n },\r\n {\"a\": \"]\\\"}\"}\r\n]\r\n",
                "{\"a\":1}{\"a\":\"]\\\"}\"}",
                "{\"a\":1}\n\n{\n\"a\":\"]\\\"}\"}\n"
            })
    void arraysAndSequencesGiveTheSameRows(String text) throws IOException {
        InputStream bytes = Reading.trickle(text.getBytes(UTF_8), new Random(1));
        assertThat(Reading.of(bytes, UTF_8, input -> new JsonReader(input, false), FieldTypes.NONE)
                        .rows())
                .containsExactly(row("a", 1L), row("a", "]\"}"));
    }

    @Test
    void rowWithTooManyFieldsIsRejected() throws IOException {
        String members = IntStream.range(0, Limits.FIELDS)
                .mapToObj(key -> "\"" + key + "\":1")
                .collect(Collectors.joining(","));
        Reading reading = Reading.json("{" + members + ",\"more\":1}\n{" + members + "}\n", true);
        assertThat(reading.rows().get(0).size()).isEqualTo(Limits.FIELDS);
        assertThat((String) reading.errors().get(0).get("message")).contains("line 1", "limit of 100000 fields");
    }

    @Test
    void nestedValueWithAKeyTwiceIsRejected() throws IOException {
        Reading reading = Reading.json("{\"a\":{\"k\":1,\"b\":{\"k\":2},\"k\":3}}\n", true);
        assertThat(reading.rows()).isEmpty();
        assertThat(reading.errors()).asString().contains("the key \"k\" twice");
    }

    @Test
    void valuesSurviveReadingAndWritingExactly() throws IOException {
        String text = """
                {"id":9007199254740993,"big":123456789012345678901234567890,"sum":0.10,"note":null}
                {"id":2,"sum":1.2345678901234567890123,"note":"茶😀\\n\\u0000","doc":{"xs":[1,2.50,null,{"y":true}]}}
                {}
                """;
        Reading reading = json(text, true);
        assertThat(reading.rows().get(0))
                .isEqualTo(row(
                        "id",
                        9007199254740993L,
                        "big",
                        new BigDecimal("123456789012345678901234567890"),
                        "sum",
                        new BigDecimal("0.10"),
                        "note",
                        null));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        JsonWriter writer = new JsonWriter(false, false, "\n", Reading.CONVERSION);
        for (Batch batch : reading.batches()) {
            writer.write(batch, out);
        }
        assertThat(out.toString(UTF_8)).isEqualTo(text);
    }

    @Test
    void jsonColumnIsWrittenAsJsonOnOneLineAndNanAsText() throws IOException {
        BatchBuilder batch = new BatchBuilder(Schema.of(Field.of("doc", Type.JSON), Field.of("ratio", Type.DOUBLE)));
        batch.column(0).add("{\"a\":\n[1]}");
        batch.column(1).add(Double.NaN);
        batch.endRow();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new JsonWriter(false, false, "\n", Reading.CONVERSION).write(batch.build(), out);
        assertThat(out.toString(UTF_8)).isEqualTo("{\"doc\":{\"a\": [1]},\"ratio\":\"NaN\"}\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\":",
                "oops",
                "[1]",
                "null",
                "{\"a\":1} x",
                "{\"a\":1}{\"a\":2}",
                "{\"a\":1,\"a\":2}",
                "{\"b\":{\"a\":1,\"a\":1}}",
                "{\"b\":1,\"a\":\"\\ud800\"}",
                "{\"\\ud800\":1}",
                "{\"a\":1e999999999}",
                "{\"a\":1e99999999999}"
            })
    void badLineIsAnErrorRowWithItsText(String line) throws IOException {
        Reading reading = json("{\"a\":1}\n\n" + line + "\r\n{\"a\":3}", true);
        assertThat(reading.rows()).containsExactly(row("a", 1L), row("a", 3L));
        assertThat(reading.errors())
                .singleElement()
                .satisfies(error -> assertThat(error).containsEntry("line", 3L).containsEntry("text", line));
    }

    @Test
    void elementThatCannotBeARowIsAnErrorRow() throws IOException {
        Reading reading = json("[{\"a\":1},\n5,\n{\"a\":1,\"a\":2},{\"a\":3}]", false);
        assertThat(reading.rows()).containsExactly(row("a", 1L), row("a", 3L));
        assertThat(reading.errors()).extracting(error -> error.get("text")).containsExactly("5", "{\"a\":1,\"a\":2}");
    }

    @Test
    void everyTruncationOfAnArrayFails() {
        String text = "[{\"a\":\"x\",\"b\":[1,2.5]},\n{\"a\":null,\"a\":1}]";
        for (int length = 0; length < text.length(); length++) {
            String cut = text.substring(0, length);
            assertThatThrownBy(() -> json(cut, false), cut)
                    .isInstanceOf(StageException.class)
                    .hasMessageStartingWith("in, line");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\":1}\n{\"a\":1,\"a\":2,\"b\":",
                "{\"a\":1}\n\"cut",
                "{\"a\":1}\n{\"a\":1,\"a\":2,\"b\":\"x}\n{\"a\":2}\n"
            })
    void truncatedSequenceFailsEvenInsideARecordThatWouldBeRejected(String text) {
        assertThatThrownBy(() -> json(text, false)).hasMessageContaining("line 2");
    }

    @Test
    void nestingIsBounded() throws IOException {
        assertThat(json("{\"a\":" + "[".repeat(900) + "]".repeat(900) + "}", false)
                        .rows())
                .hasSize(1);
        assertThatThrownBy(() -> json("{\"a\":" + "[".repeat(100_000) + "]".repeat(100_000) + "}", false))
                .hasMessageContaining("1000");
    }

    @Test
    void rowsThatShareNoKeysComeInSmallBatches() throws IOException {
        String text = IntStream.range(0, 3000)
                .mapToObj(n -> "{\"k" + n + "\":" + n + "}\n")
                .collect(Collectors.joining());
        Reading reading = json(text, true);
        assertThat(reading.rows()).hasSize(3000).endsWith(row("k2999", 2999L));
        assertThat(reading.batches()).allMatch(batch -> batch.byteSize() < 2 * Batch.FULL_BYTES);
    }

    @Test
    void everyDocumentOfAJsonColumnComesBackAloneOrAmongOthers() throws IOException {
        List<String> documents = new ArrayList<>("""
                "123"
                "true"
                ""
                "str"
                "null"
                "[draft]"
                "{\\"a\\":1}"
                " [1]"
                null
                123
                true
                {"a":"1"}
                ["[]",null]
                {"$json":null}
                {"$json":1}
                {"$json":null,"b":1}
                {"$json":{"$json":"[]"}}
                """.lines().toList());
        documents.add(null);
        assertThat(throughJson(Type.JSON, documents)).isEqualTo(documents);
        assertThat(throughJson(Type.list(Type.JSON), List.of(documents))).containsExactly(documents);
        for (String document : documents) {
            assertThat(throughJson(Type.JSON, Arrays.asList(document))).containsExactly(document);
        }
    }

    private static List<Object> throughJson(Type type, List<?> values) throws IOException {
        BatchBuilder batch = new BatchBuilder(Schema.of(Field.of("doc", type)));
        for (Object value : values) {
            batch.column(0).add(value);
            batch.endRow();
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new JsonWriter(false, false, "\n", Reading.CONVERSION).write(batch.build(), out);
        List<Object> read = new ArrayList<>();
        for (Batch rows : json(out.toString(UTF_8), true).batches()) {
            rows.forEach(row -> read.add(row.get("doc", type)));
        }
        return read;
    }
}
