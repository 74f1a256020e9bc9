package io.stagecoach.stage.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Row;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.formats.RowColumns;
import io.stagecoach.formats.Utf8Check;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Turns what surrounds a message's value into fields; for one thread. */
final class Envelope {
    private final List<Part> parts = new ArrayList<>();
    private final Utf8Check utf8 = new Utf8Check();

    private record Part(Field field, boolean isKey, Getter value) {}

    private interface Getter extends Function<ConsumerRecord<ByteBuffer, ByteBuffer>, @Nullable Object> {}

    Envelope(KafkaSource.Config config) {
        AddedFields names = config.addFields();
        if (names.key() != null) {
            boolean text = config.keyFormat() == KafkaSource.KeyFormat.TEXT;
            parts.add(new Part(
                    Field.of(names.key(), text ? Type.TEXT : Type.BYTES),
                    true,
                    message -> text ? keyText(message) : copy(message.key())));
        }
        add(names.headers(), Type.ANY, this::headers);
        add(names.partition(), Type.INTEGER, ConsumerRecord::partition);
        add(names.offset(), Type.BIGINT, ConsumerRecord::offset);
        add(
                names.time(),
                Type.TIMESTAMP_TZ,
                message -> message.timestamp() < 0 ? null : Instant.ofEpochMilli(message.timestamp()));
    }

    private void add(@Nullable String name, Type type, Getter value) {
        if (name != null) {
            parts.add(new Part(Field.of(name, type), false, value));
        }
    }

    /** The given fields, and then the added ones. */
    List<Field> after(List<Field> own) {
        List<Field> all = new ArrayList<>(own);
        for (Part part : parts) {
            if (part.isKey() && own.contains(part.field())) {
                continue;
            }
            if (all.stream().anyMatch(field -> field.name().equals(part.field().name()))) {
                throw new StageException(
                                "field-taken",
                                "there is a field \"" + part.field().name() + "\" already")
                        .atOption("addFields");
            }
            all.add(part.field());
        }
        return all;
    }

    void addTo(RowColumns row, ConsumerRecord<ByteBuffer, ByteBuffer> message) {
        for (int index = 0; index < parts.size(); index++) {
            Part part = parts.get(index);
            ColumnBuilder column = row.column(part.field().name());
            if (column != null) {
                column.add(part.value().apply(message));
            } else if (!part.isKey()) {
                throw new ValueException(
                        "it has a field \"" + part.field().name() + "\", which `addFields` names as well");
            }
        }
    }

    /** A whole message, for an error row. */
    Row asRow(ConsumerRecord<ByteBuffer, ByteBuffer> message) {
        byte[] value = copy(message.value());
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("topic", message.topic());
        fields.put("partition", message.partition());
        fields.put("offset", message.offset());
        fields.put("key", copy(message.key()));
        fields.put("headers", headers(message));
        fields.put("value", value);
        fields.put("text", textOrBytes(value) instanceof String text && text.indexOf(0) < 0 ? text : null);
        return Row.of(fields);
    }

    private @Nullable Object keyText(ConsumerRecord<ByteBuffer, ByteBuffer> message) {
        Object key = textOrBytes(copy(message.key()));
        if (key instanceof byte[]) {
            throw new ValueException("its key is not valid UTF-8; `keyFormat: bytes` takes any key");
        }
        return key;
    }

    /** A name that comes several times has a list. */
    private Map<String, @Nullable Object> headers(ConsumerRecord<ByteBuffer, ByteBuffer> message) {
        Map<String, List<@Nullable Object>> lists = new LinkedHashMap<>();
        for (Header header : message.headers()) {
            lists.computeIfAbsent(header.key(), name -> new ArrayList<>()).add(textOrBytes(header.value()));
        }
        Map<String, @Nullable Object> headers = new LinkedHashMap<>();
        lists.forEach((name, values) -> headers.put(name, values.size() == 1 ? values.get(0) : values));
        return headers;
    }

    private @Nullable Object textOrBytes(byte @Nullable [] bytes) {
        return bytes != null && utf8.isValid(bytes, 0, bytes.length) ? new String(bytes, UTF_8) : bytes;
    }

    static byte @Nullable [] copy(@Nullable ByteBuffer buffer) {
        if (buffer == null) {
            return null;
        }
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(buffer.position(), bytes);
        return bytes;
    }
}
