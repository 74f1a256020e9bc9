package io.stagecoach.stage.kafka;

import io.stagecoach.api.Operation;
import io.stagecoach.api.ValueException;
import io.stagecoach.formats.RowColumns;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Reads one format into a {@link RowColumns}; for one thread. A {@link ValueException} says that it can't. */
interface Decoder {
    /**
     * Moves to a message whose value is the given bytes, and returns how many rows it has. If that is one, this may fill
     * the current row in place of {@link #add}.
     */
    int open(ConsumerRecord<ByteBuffer, ByteBuffer> message, byte[] bytes, int from, int to) throws IOException;

    /** Fills the current row from one of the open message's. */
    Operation add(int index);

    /** The fields that a tombstone's key stands for, if the format has any in keys. */
    default Map<String, @Nullable Object> keyFields(byte[] key) throws IOException {
        return Map.of();
    }

    /** The fields that identify a message's rows, if the format says. */
    default List<String> keyNames(ConsumerRecord<ByteBuffer, ByteBuffer> message) throws IOException {
        return List.of();
    }

    /** Whether a tombstone only repeats the delete that came just before it. */
    default boolean repeatsDelete(ConsumerRecord<ByteBuffer, ByteBuffer> tombstone) {
        return false;
    }
}
