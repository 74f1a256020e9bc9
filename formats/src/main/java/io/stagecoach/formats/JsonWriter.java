package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes each row as a JSON object on a line of its own. An absent field has no key. */
public final class JsonWriter implements BatchWriter {
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            // The SDK bounds the depth of values.
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .rootValueSeparator("")
            .build();

    private final boolean array;
    private final boolean plain;
    private final String lineEnd;
    private final Conversion conversion;
    private byte[] bytes = new byte[64];
    private char[] digits = new char[64];
    private boolean following;

    /**
     * @param array whether the objects are the elements of an array
     * @param plain whether to do without {@link Conversion#markJson}
     */
    public JsonWriter(boolean array, boolean plain, String lineEnd, Conversion conversion) {
        this.plain = plain;
        this.array = array;
        this.lineEnd = lineEnd;
        this.conversion = conversion;
    }

    @Override
    public void restart() {
        following = false;
    }

    @Override
    public byte[] opening() {
        return (array ? "[" : "").getBytes(UTF_8);
    }

    @Override
    public byte[] joint() {
        return (array ? "," : "").getBytes(UTF_8);
    }

    @Override
    public byte[] closing(boolean hasRows) {
        return (array ? (hasRows ? lineEnd : "") + "]" + lineEnd : "").getBytes(UTF_8);
    }

    @Override
    public void write(Batch batch, OutputStream out) throws IOException {
        write(batch, out, null);
    }

    @Override
    public List<byte[]> writeEach(Batch batch) throws IOException {
        List<byte[]> rows = new ArrayList<>(batch.size());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        write(batch, out, () -> {
            rows.add(out.toByteArray());
            out.reset();
        });
        return rows;
    }

    private void write(Batch batch, OutputStream out, @Nullable Runnable afterRow) throws IOException {
        int width = batch.schema().size();
        SerializedString[] names = new SerializedString[width];
        Column[] forms = new Column[width];
        for (int index = 0; index < width; index++) {
            names[index] = new SerializedString(batch.schema().field(index).name());
            forms[index] = switch (batch.column(index).type().kind()) {
                case BOOLEAN, INTEGER, JSON, LIST, ANY -> batch.column(index);
                case FLOAT, DOUBLE, DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, TEXT, BYTES, UUID, DATABASE ->
                    TextColumns.of(batch, index, conversion);
            };
        }
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            for (int row = 0; row < batch.size(); row++) {
                if (array) {
                    json.writeRaw(following ? "," : "");
                    json.writeRaw(lineEnd);
                }
                following = true;
                json.writeStartObject();
                for (int index = 0; index < width; index++) {
                    if (!forms[index].isAbsent(row)) {
                        json.writeFieldName(names[index]);
                        writeCell(json, batch.column(index).type(), forms[index], row);
                    }
                }
                json.writeEndObject();
                if (!array) {
                    json.writeRaw(lineEnd);
                }
                if (afterRow != null) {
                    json.flush();
                    afterRow.run();
                }
            }
        }
    }

    private void writeCell(JsonGenerator json, Type type, Column form, int row) throws IOException {
        if (!form.isPacked(row)) {
            writeValue(json, form.get(row), type);
            return;
        }
        switch (type.kind()) {
            case BOOLEAN -> json.writeBoolean(form.packed(row) != 0);
            case INTEGER -> json.writeNumber(form.packed(row));
            case JSON, LIST, ANY -> writeValue(json, form.get(row), type);
            case FLOAT, DOUBLE, DECIMAL -> writeNumber(json, load(form, row));
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, TEXT, BYTES, UUID, DATABASE -> {
                int length = load(form, row);
                json.writeUTF8String(bytes, 0, length);
            }
        }
    }

    private int load(Column text, int row) {
        int length = text.length(row);
        if (bytes.length < length) {
            bytes = new byte[length + length / 4];
        }
        text.copyBytes(row, bytes, 0);
        return length;
    }

    /** JSON has no NaN or infinity, so those are written as text. */
    private void writeNumber(JsonGenerator json, int length) throws IOException {
        if (!CsvMarks.isDigit(bytes[length - 1])) {
            json.writeUTF8String(bytes, 0, length);
            return;
        }
        if (digits.length < length) {
            digits = new char[length];
        }
        for (int at = 0; at < length; at++) {
            digits[at] = (char) bytes[at];
        }
        json.writeNumber(digits, 0, length);
    }

    private void writeValue(JsonGenerator json, @Nullable Object value, Type type) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Map<?, ?> members) {
            json.writeStartObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                json.writeFieldName(String.valueOf(member.getKey()));
                writeValue(json, member.getValue(), Type.ANY);
            }
            json.writeEndObject();
        } else if (value instanceof List<?> elements) {
            json.writeStartArray();
            for (Object element : elements) {
                writeValue(json, element, type.element());
            }
            json.writeEndArray();
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value instanceof String document && type.kind() == Type.Kind.JSON) {
            String member = plain ? document : Conversion.markJson(document);
            // In JSON a line break can only be white space.
            json.writeRawValue(member.replace('\n', ' ').replace('\r', ' '));
        } else {
            String text = value instanceof String same ? same : String.valueOf(conversion.convert(value, Type.TEXT));
            if (value instanceof Number && Character.isDigit(text.charAt(text.length() - 1))) {
                json.writeNumber(text);
            } else {
                json.writeString(text);
            }
        }
    }
}
