package io.stagecoach.stage.kafka;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Load;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Turns rows into messages, and rejects those that can't be one; for one thread. */
final class RowMessages {
    private static final String MAX_SIZE = "max.request.size";
    private static final int USUAL_MAX_SIZE = 1 << 20;

    /** At least what the client adds for a batch of one message, and for each header. */
    private static final int OVERHEAD = 100;

    private static final int HEADER_OVERHEAD = 10;

    private final String topic;
    private final Context context;
    private final boolean errorRows;
    private final KafkaTarget.Config config;
    private List<String> keyFields = List.of();
    private @Nullable Encoder key;
    private final Encoder value;
    private final Map<String, Encoder> headers = new LinkedHashMap<>();
    private final String maxSize;

    /** Throws if the load's rows can't become messages. */
    RowMessages(KafkaTarget.Config config, String topic, Load load, Context context) {
        this.config = config;
        this.topic = topic;
        this.context = context;
        errorRows = load.errorRows();
        value = new Encoder("columns", config.format(), config.columns(), config, context);
        config.headers()
                .forEach((name, field) -> headers.put(
                        name, new Encoder("headers", MessageFormat.BYTES, List.of(field), config, context)));
        maxSize = config.properties().getOrDefault(MAX_SIZE, Integer.toString(USUAL_MAX_SIZE));
        Schema schema = load.dataset().schema();
        value.check(schema);
        headers.values().forEach(header -> header.check(schema));
        chooseKey(schema);
    }

    /** Where the fields are not known beforehand, the input's key comes with its batches. */
    private void chooseKey(Schema schema) {
        keyFields = config.key().isEmpty() && !errorRows ? schema.key() : config.key();
        if (!keyFields.isEmpty()) {
            MessageFormat format =
                    config.keyFormat().orElse(keyFields.size() == 1 ? MessageFormat.TEXT : MessageFormat.JSON);
            key = new Encoder("key", format, keyFields, config, context);
            key.check(schema);
        }
    }

    List<ProducerRecord<byte[], byte[]>> of(Batch batch) throws IOException {
        if (key == null) {
            chooseKey(batch.schema());
        }
        List<byte @Nullable []> keys = key == null ? null : key.encode(batch);
        Map<String, List<byte @Nullable []>> headerValues = new LinkedHashMap<>();
        for (Map.Entry<String, Encoder> header : headers.entrySet()) {
            headerValues.put(header.getKey(), header.getValue().encode(batch));
        }
        // A delete may have no field but its key.
        int[] kept = IntStream.range(0, batch.size())
                .filter(row -> !isDelete(batch, row))
                .toArray();
        Batch withValues = kept.length == batch.size() ? batch : batch.select(kept);
        Iterator<byte @Nullable []> values = kept.length == 0
                ? Collections.emptyIterator()
                : value.encode(withValues).iterator();
        long limit = Long.parseLong(maxSize.strip());
        List<ProducerRecord<byte[], byte[]>> messages = new ArrayList<>(batch.size());
        for (Row row : batch) {
            int index = row.index();
            boolean delete = isDelete(batch, index);
            ProducerRecord<byte[], byte[]> message =
                    new ProducerRecord<>(topic, keys == null ? null : keys.get(index), delete ? null : values.next());
            headerValues.forEach((name, column) -> {
                if (column.get(index) != null) {
                    message.headers().add(name, column.get(index));
                }
            });
            if (accepts(row, delete, message, limit)) {
                messages.add(message);
            }
        }
        return messages;
    }

    /** An error row is a message, whatever it was to do. */
    private boolean isDelete(Batch batch, int row) {
        return !errorRows && batch.operation(row) == Operation.DELETE;
    }

    private boolean accepts(Row row, boolean delete, ProducerRecord<byte[], byte[]> message, long limit) {
        String lacking = keyFields.stream().filter(row::isNull).findFirst().orElse(null);
        if (lacking != null && !errorRows) {
            context.reject(row, "key-missing", lacking, "the key field \"" + lacking + "\" is NULL or absent");
        } else if (delete && key == null) {
            context.reject(row, "key-missing", null, "a delete becomes a tombstone, which needs `key`");
        } else if (!delete && message.value() == null) {
            context.reject(
                    row,
                    "value-missing",
                    null,
                    "the value is NULL or absent, and readers would take that for a delete");
        } else if (sizeOf(message) > limit) {
            context.reject(
                    row,
                    "too-large",
                    null,
                    "the message takes " + sizeOf(message) + " bytes, and " + MAX_SIZE + " is " + limit);
        } else {
            return true;
        }
        return false;
    }

    private static long sizeOf(ProducerRecord<byte[], byte[]> message) {
        long size = OVERHEAD + lengthOf(message.key()) + lengthOf(message.value());
        for (Header header : message.headers()) {
            size += HEADER_OVERHEAD + 3L * header.key().length() + lengthOf(header.value());
        }
        return size;
    }

    private static long lengthOf(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
