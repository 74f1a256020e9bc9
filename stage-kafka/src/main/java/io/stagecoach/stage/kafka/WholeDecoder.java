package io.stagecoach.stage.kafka;

import io.stagecoach.api.Operation;
import io.stagecoach.formats.RowColumns;
import io.stagecoach.formats.Utf8Check;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The whole message is the field {@code value}.
 *
 * @param text null for bytes
 */
record WholeDecoder(RowColumns row, @Nullable Utf8Check text) implements Decoder {
    @Override
    public int open(ConsumerRecord<ByteBuffer, ByteBuffer> message, byte[] bytes, int from, int to) {
        if (text != null) {
            text.require(bytes, from, to);
        }
        Objects.requireNonNull(row.column(MessageRows.VALUE)).addBytes(bytes, from, to - from);
        return 1;
    }

    @Override
    public Operation add(int index) {
        return Operation.INSERT;
    }
}
