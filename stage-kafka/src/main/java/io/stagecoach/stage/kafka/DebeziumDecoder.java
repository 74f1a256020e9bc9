package io.stagecoach.stage.kafka;

import io.stagecoach.api.Context;
import io.stagecoach.api.Operation;
import io.stagecoach.api.StageException;
import io.stagecoach.api.ValueException;
import io.stagecoach.formats.JsonValues;
import io.stagecoach.formats.RowColumns;
import io.stagecoach.formats.Utf8Check;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Turns Debezium's change events into inserts, updates and deletes. */
final class DebeziumDecoder implements Decoder {
    private static final Document NO_KEY = new Document(Map.of(), null);

    private final RowColumns row;
    private final Context context;
    private final boolean skipTruncates;
    private final UnavailableValue unavailable;
    private final NamedTypes named;
    private final Utf8Check utf8 = new Utf8Check();
    private List<Change> changes = List.of();
    private @Nullable ConsumerRecord<ByteBuffer, ByteBuffer> lastDelete;

    private record Change(Operation operation, Map<String, @Nullable Object> fields) {}

    /** A JSON object, and its schema if it came with one. */
    private record Document(
            Map<String, @Nullable Object> members, @Nullable Map<String, @Nullable Object> schema) {}

    DebeziumDecoder(RowColumns row, KafkaSource.Config config, Context context) {
        this.row = row;
        this.context = context;
        skipTruncates = config.skipTruncates();
        unavailable = new UnavailableValue(config.unavailableValue());
        named = new NamedTypes(config.logicalTypes());
    }

    @Override
    public int open(ConsumerRecord<ByteBuffer, ByteBuffer> message, byte[] bytes, int from, int to) throws IOException {
        Document event = parse(bytes, from, to);
        if (event == null || !(event.members().get("op") instanceof String op)) {
            throw new ValueException("this is no change event of Debezium, which is an object with an \"op\"");
        }
        changes = switch (op) {
            case "c", "r" -> List.of(insert(image(event, "after"), Map.of(), event));
            case "u" -> update(event, keyOf(message));
            case "d" -> List.of(delete(message, event));
            case "t" -> truncate(message);
            case "m" -> passOver("logical messages");
            default -> throw new ValueException("Debezium has no operation \"" + op + "\"");
        };
        return changes.size();
    }

    @Override
    public Operation add(int index) {
        row.addAll(changes.get(index).fields());
        return changes.get(index).operation();
    }

    @Override
    public Map<String, @Nullable Object> keyFields(byte[] key) throws IOException {
        return fieldsOf(parseKey(key));
    }

    @Override
    public List<String> keyNames(ConsumerRecord<ByteBuffer, ByteBuffer> message) throws IOException {
        return List.copyOf(keyOf(message).members().keySet());
    }

    @Override
    public boolean repeatsDelete(ConsumerRecord<ByteBuffer, ByteBuffer> tombstone) {
        return lastDelete != null
                && lastDelete.offset() + 1 == tombstone.offset()
                && tombstone.key().equals(lastDelete.key());
    }

    /** A changed key travels as a delete and an insert. */
    private List<Change> update(Document event, Document key) {
        Map<String, @Nullable Object> before = image(event, "before");
        Map<String, @Nullable Object> after = image(event, "after");
        boolean moved = key.members().keySet().stream()
                .anyMatch(name -> before.get(name) != null
                        && after.containsKey(name)
                        && !Objects.deepEquals(before.get(name), after.get(name)));
        if (moved) {
            return List.of(new Change(Operation.DELETE, before), insert(after, before, event));
        }
        if (after.isEmpty()) {
            throw new ValueException("the update has no \"after\" object");
        }
        for (String name : key.members().keySet()) {
            if (!after.containsKey(name) && sent(event, "after").containsKey(name)) {
                after.put(name, fieldsOf(key).get(name));
            }
        }
        return List.of(new Change(Operation.UPDATE, after));
    }

    /** An absent field would take its column's default, so an insert needs every value. */
    private Change insert(Map<String, @Nullable Object> after, Map<String, @Nullable Object> before, Document event) {
        Set<String> names = sent(event, "after").keySet();
        if (names.isEmpty()) {
            throw new ValueException("the event has no \"after\" object");
        }
        for (String name : names) {
            if (!after.containsKey(name)) {
                if (before.get(name) == null) {
                    throw new ValueException(
                            "the row is new or has a new key, and Debezium did not send the value of \"" + name
                                    + "\". REPLICA IDENTITY FULL on the source table makes it do so");
                }
                after.put(name, before.get(name));
            }
        }
        return new Change(Operation.INSERT, after);
    }

    private Change delete(ConsumerRecord<ByteBuffer, ByteBuffer> message, Document event) throws IOException {
        Map<String, @Nullable Object> fields = image(event, "before");
        if (fields.isEmpty()) {
            fields = fieldsOf(keyOf(message));
        }
        if (fields.isEmpty()) {
            throw new ValueException("the delete has neither a \"before\" object nor a key");
        }
        lastDelete = message;
        return new Change(Operation.DELETE, fields);
    }

    private List<Change> truncate(ConsumerRecord<ByteBuffer, ByteBuffer> message) {
        if (skipTruncates) {
            return passOver("skipped truncates");
        }
        throw new StageException(
                "truncated",
                "the source table was truncated (topic \"" + message.topic() + "\", partition " + message.partition()
                        + ", offset " + message.offset() + "), which no row can say. Empty the target and use"
                        + " `stagecoach state set FILE --split \"partition " + message.partition() + "\" offset="
                        + (message.offset() + 1) + "`; or set `skipTruncates: true` to keep its rows.");
    }

    private List<Change> passOver(String counter) {
        context.count(counter, 1);
        return List.of();
    }

    private Document keyOf(ConsumerRecord<ByteBuffer, ByteBuffer> message) throws IOException {
        byte[] key = Envelope.copy(message.key());
        return key == null ? NO_KEY : parseKey(key);
    }

    private Document parseKey(byte[] key) throws IOException {
        try {
            return Objects.requireNonNullElse(parse(key, 0, key.length), NO_KEY);
        } catch (ValueException noJson) {
            return NO_KEY;
        }
    }

    private static Map<String, @Nullable Object> sent(Document event, String image) {
        return Objects.requireNonNullElse(JsonDecoder.members(event.members().get(image)), Map.of());
    }

    /** The row before or after the change, without the values that are unavailable. */
    private Map<String, @Nullable Object> image(Document event, String name) {
        return decode(
                event, sent(event, name), LogicalTypes.fieldsOf(event.schema()).get(name));
    }

    private Map<String, @Nullable Object> fieldsOf(Document key) {
        return decode(key, key.members(), key.schema());
    }

    private Map<String, @Nullable Object> decode(
            Document from, Map<String, @Nullable Object> members, @Nullable Map<String, @Nullable Object> schema) {
        if (from.schema() == null) {
            named.requireFor(members);
        }
        Map<String, Map<String, @Nullable Object>> schemas = LogicalTypes.fieldsOf(schema);
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        members.forEach((name, value) -> {
            if (value == null) {
                fields.put(name, null);
            } else if (!unavailable.is(value)) {
                Map<String, @Nullable Object> own = schemas.get(name);
                LogicalTypes.Reading reading = own == null ? named.of(name) : LogicalTypes.of(own);
                fields.put(name, reading == null ? value : LogicalTypes.read(reading, name, value));
            }
        });
        return fields;
    }

    private @Nullable Document parse(byte[] bytes, int from, int to) throws IOException {
        utf8.require(bytes, from, to);
        Map<String, @Nullable Object> members = JsonDecoder.members(JsonValues.any(bytes, from, to));
        if (members == null || !members.keySet().equals(Set.of("schema", "payload"))) {
            return members == null ? null : new Document(members, null);
        }
        Map<String, @Nullable Object> payload = JsonDecoder.members(members.get("payload"));
        return payload == null ? null : new Document(payload, JsonDecoder.members(members.get("schema")));
    }
}
