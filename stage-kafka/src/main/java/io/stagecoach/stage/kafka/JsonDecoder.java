package io.stagecoach.stage.kafka;

import io.stagecoach.api.Operation;
import io.stagecoach.api.ValueException;
import io.stagecoach.formats.JsonScanner;
import io.stagecoach.formats.JsonValues;
import io.stagecoach.formats.RowColumns;
import io.stagecoach.formats.Utf8Check;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** An object is a row. So is an array, or each of its elements; whatever is no object is the field {@code value}. */
final class JsonDecoder implements Decoder {
    private final RowColumns row;
    private final JsonScanner scanner;
    private final boolean splitArrays;
    private final Utf8Check utf8 = new Utf8Check();

    /** Null if the message's one row has been filled already. */
    private @Nullable List<?> values;

    JsonDecoder(RowColumns row, boolean splitArrays) {
        this.row = row;
        this.scanner = new JsonScanner(row);
        this.splitArrays = splitArrays;
    }

    /** The members of a JSON object; null for any other value. */
    @SuppressWarnings("unchecked")
    static @Nullable Map<String, @Nullable Object> members(@Nullable Object value) {
        return value instanceof Map<?, ?> ? (Map<String, @Nullable Object>) value : null;
    }

    @Override
    public int open(ConsumerRecord<ByteBuffer, ByteBuffer> message, byte[] bytes, int from, int to) throws IOException {
        if (scanner.add(bytes, from, to)) {
            values = null;
            return 1;
        }
        utf8.require(bytes, from, to);
        Object value = JsonValues.any(bytes, from, to);
        if (!(value instanceof Map<?, ?> || value instanceof List<?>)) {
            throw new ValueException("this is no JSON object or array");
        }
        values = splitArrays && value instanceof List<?> elements ? elements : List.of(value);
        return values.size();
    }

    @Override
    public Operation add(int index) {
        if (values != null) {
            Map<String, @Nullable Object> members = members(values.get(index));
            row.addAll(members == null ? Collections.singletonMap(MessageRows.VALUE, values.get(index)) : members);
        }
        return Operation.INSERT;
    }

    @Override
    public Map<String, @Nullable Object> keyFields(byte[] key) throws IOException {
        try {
            utf8.require(key, 0, key.length);
            Map<String, @Nullable Object> members = members(JsonValues.any(key, 0, key.length));
            return members == null ? Map.of() : members;
        } catch (ValueException noJson) {
            return Map.of();
        }
    }
}
