package io.stagecoach.stage.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.formats.CsvMessage;
import io.stagecoach.formats.FieldTypes;
import io.stagecoach.formats.RowColumns;
import io.stagecoach.formats.Utf8Check;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Turns one partition's messages into batches and error rows; for one thread. */
final class MessageRows {
    /** The field of a message that has no fields of its own. */
    static final String VALUE = "value";

    /** Says that all of a message's rows have been taken. */
    static final int WHOLE = -1;

    private static final String BAD_MESSAGE = "bad-message";
    private static final byte[] MARK = "\uFEFF".getBytes(UTF_8);

    private final KafkaSource.Config config;
    private final Context context;
    private final String source;
    private final Envelope envelope;
    private final FieldTypes types;
    private final RowColumns rows;
    private final Decoder decoder;
    private final List<Operation> operations = new ArrayList<>();

    /** The message of each row. */
    private final List<ConsumerRecord<ByteBuffer, ByteBuffer>> messages = new ArrayList<>();

    private int rejected;
    private long bytes;

    /** The offset of the message that the decoder has open, and how many rows that has. */
    private long openOffset = -1;

    private int openRows;

    MessageRows(KafkaSource.Config config, TopicPartition partition, Context context) throws IOException {
        this.config = config;
        this.context = context;
        source = "topic \"" + partition.topic() + "\", partition " + partition.partition();
        envelope = new Envelope(config);
        types = config.fieldTypes();
        rows = new RowColumns(declared(config));
        decoder = switch (config.format()) {
            case JSON -> new JsonDecoder(rows, config.splitArrays());
            case CSV -> new CsvDecoder(rows, new CsvMessage(config.syntax(), config.columns()));
            case TEXT -> new WholeDecoder(rows, new Utf8Check());
            case BYTES -> new WholeDecoder(rows, null);
            case DEBEZIUM -> new DebeziumDecoder(rows, config, context);
        };
    }

    /** The schema of the rows, if the options settle it. */
    static Schema describe(KafkaSource.Config config) {
        List<Field> fields = declared(config);
        Schema schema = fields.isEmpty() ? Schema.UNKNOWN : Schema.of(fields);
        config.fieldTypes().missingFrom(schema).stream().findFirst().ifPresent(name -> {
            throw new StageException("field-missing", "there is no field \"" + name + "\"").atOption("types");
        });
        return config.fieldTypes().apply(schema);
    }

    private static List<Field> declared(KafkaSource.Config config) {
        List<Field> own = switch (config.format()) {
            case JSON, DEBEZIUM -> List.of();
            case CSV ->
                config.columns().stream().map(name -> Field.of(name, Type.TEXT)).toList();
            case TEXT -> List.of(Field.of(VALUE, Type.TEXT));
            case BYTES -> List.of(Field.of(VALUE, Type.BYTES));
        };
        List<Field> all = new Envelope(config).after(own);
        return own.isEmpty() ? own : all;
    }

    /**
     * Takes a message's rows, from the given one on, while the batch has room.
     *
     * @return {@link #WHOLE}, or the first row that was not taken
     */
    int add(ConsumerRecord<ByteBuffer, ByteBuffer> message, int first, int batchSize) throws IOException {
        ByteBuffer value = message.value();
        int length = value == null ? 0 : value.remaining();
        if (isFull(batchSize) || bytes >= Batch.FULL_BYTES || !rows.hasRoomFor(length)) {
            return first;
        }
        bytes += length + Math.max(0, message.serializedKeySize());
        try {
            if (value == null) {
                addTombstone(message);
                return WHOLE;
            }
            if (openOffset != message.offset()) {
                int from = value.arrayOffset() + value.position();
                openRows = decoder.open(message, value.array(), pastMark(value.array(), from, length), from + length);
                openOffset = message.offset();
            }
        } catch (ValueException e) {
            reject(message, e, "");
            return WHOLE;
        }
        for (int index = first; index < openRows; index++) {
            if (index > first && (isFull(batchSize) || !rows.hasRoomFor(length / openRows))) {
                return index;
            }
            try {
                endRow(message, decoder.add(index));
            } catch (ValueException e) {
                reject(message, e, openRows == 1 ? "" : "row " + (index + 1) + " of " + openRows + ": ");
            }
        }
        return WHOLE;
    }

    /** Where a value starts, after the byte order mark that some producers put before text. */
    private int pastMark(byte[] value, int from, int length) {
        boolean marked = length >= MARK.length
                && value[from] == MARK[0]
                && config.format() != MessageFormat.BYTES
                && Arrays.equals(value, from, from + MARK.length, MARK, 0, MARK.length);
        return marked ? from + MARK.length : from;
    }

    /** Hands on the rows that were taken. */
    void emit(BatchMaker out) throws IOException {
        if (!messages.isEmpty()) {
            long first = messages.get(0).offset();
            int[] places = new int[messages.size()];
            for (int row = 0; row < places.length; row++) {
                places[row] = (int) (messages.get(row).offset() - first);
            }
            // Debezium sends a JSON column as text, which is to be taken for a document and not for a string.
            Batch batch = keyed(rows.build(config.format() == MessageFormat.JSON))
                    .withOperations(operations)
                    .withOrigin(source + " (by offset)", first, places);
            out.add(types.apply(
                    batch,
                    context.conversion(),
                    (row, code, field, cause) -> reject(messages.get(row.index()), code, field, cause)));
        }
        messages.clear();
        operations.clear();
        rejected = 0;
        bytes = 0;
    }

    private Batch keyed(Batch batch) throws IOException {
        List<String> key = decoder.keyNames(messages.get(0));
        return key.isEmpty() || !batch.schema().names().containsAll(key)
                ? batch
                : batch.withColumns(batch.schema().withKey(key), batch.columns());
    }

    private boolean isFull(int batchSize) {
        return messages.size() + rejected >= batchSize;
    }

    private void addTombstone(ConsumerRecord<ByteBuffer, ByteBuffer> message) throws IOException {
        byte[] key = Envelope.copy(message.key());
        if (key == null) {
            throw new ValueException("it has neither a key nor a value");
        } else if (decoder.repeatsDelete(message)) {
            return;
        }
        boolean named = config.addFields().key() != null;
        if (!named || config.format() == MessageFormat.DEBEZIUM) {
            Map<String, @Nullable Object> fields = decoder.keyFields(key);
            if (fields.isEmpty() && !named) {
                throw new ValueException("it is a tombstone, and its key has no field to say which row to delete;"
                        + " name one, as in `addFields: {key: id}`");
            }
            rows.addAll(fields);
        }
        endRow(message, Operation.DELETE);
    }

    private void endRow(ConsumerRecord<ByteBuffer, ByteBuffer> message, Operation operation) {
        envelope.addTo(rows, message);
        rows.endRow();
        messages.add(message);
        operations.add(config.upsert() && operation != Operation.DELETE ? Operation.UPSERT : operation);
    }

    private void reject(ConsumerRecord<ByteBuffer, ByteBuffer> message, ValueException failure, String which) {
        rows.dropRow();
        rejected++;
        reject(message, BAD_MESSAGE, null, which + failure.getMessage());
    }

    private void reject(
            ConsumerRecord<ByteBuffer, ByteBuffer> message, String code, @Nullable String field, String cause) {
        context.reject(envelope.asRow(message), code, field, source + ", offset " + message.offset() + ": " + cause);
    }
}
