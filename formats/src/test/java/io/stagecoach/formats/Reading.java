package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Row;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** What a reader made of some bytes. A row lacks the fields that are absent from it. */
record Reading(List<Map<String, Object>> rows, List<Map<String, Object>> errors, List<Batch> batches) {
    static final Conversion CONVERSION = new Conversion(Optional.empty());

    static final CsvSyntax USUAL = new CsvSyntax(null, "\"", true, "", false);

    interface Opener {
        BatchReader open(Input input) throws IOException;
    }

    static Reading csv(String text) throws IOException {
        return csv(text, CsvOptions.of(USUAL), FieldTypes.NONE);
    }

    static Reading csv(String text, CsvOptions options, FieldTypes types) throws IOException {
        return of(stream(text), UTF_8, input -> new CsvReader(input, options, types), types);
    }

    static Reading csv(InputStream bytes, Charset encoding, CsvSyntax syntax) throws IOException {
        return of(
                bytes,
                encoding,
                input -> new CsvReader(input, CsvOptions.of(syntax), FieldTypes.NONE),
                FieldTypes.NONE);
    }

    static Reading json(String text, boolean lines) throws IOException {
        return of(stream(text), UTF_8, input -> new JsonReader(input, lines), FieldTypes.NONE);
    }

    static Reading of(InputStream bytes, Charset encoding, Opener opener, FieldTypes types) throws IOException {
        Reading reading = new Reading(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        Rejects rejects = (row, code, field, message) -> {
            Map<String, Object> error = values(row);
            error.put("message", message);
            reading.errors.add(error);
        };
        BatchReader reader =
                opener.open(new Input("in", new Utf8Input(bytes, encoding, Utf8Input.ANY_LENGTH), rejects));
        for (Batch batch = reader.read(1000); batch != null; batch = reader.read(1000)) {
            reading.batches.add(batch);
            types.apply(batch, CONVERSION, rejects).forEach(row -> reading.rows.add(values(row)));
        }
        return reading;
    }

    static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    /** A stream that, like a pipe, gives a few bytes at a time. */
    static InputStream trickle(byte[] bytes, Random random) {
        return new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] destination, int position, int length) {
                return super.read(destination, position, Math.min(length, 1 + random.nextInt(9)));
            }
        };
    }

    static Map<String, Object> row(Object... namesAndValues) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (int index = 0; index < namesAndValues.length; index += 2) {
            row.put((String) namesAndValues[index], namesAndValues[index + 1]);
        }
        return row;
    }

    List<List<Object>> cells() {
        return rows.stream()
                .<List<Object>>map(row -> new ArrayList<>(row.values()))
                .toList();
    }

    private static Map<String, Object> values(Row row) {
        return new LinkedHashMap<>(row.toMap());
    }
}
