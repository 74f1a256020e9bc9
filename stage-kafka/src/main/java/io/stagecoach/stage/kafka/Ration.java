package io.stagecoach.stage.kafka;

import io.stagecoach.api.Batch;
import java.nio.ByteBuffer;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/**
 * Bounds the bytes of one poll. The client bounds only a fetch, which may unpack to a thousand times its size, and the
 * number of messages, which must be high for small ones to be fast. When a value is refused, a poll returns those before
 * it, and the next poll offers it again.
 */
final class Ration extends ByteBufferDeserializer {
    private static final long BYTES = 4L * Batch.FULL_BYTES;

    private long taken;

    /** Call it before each poll. */
    void renew() {
        taken = 0;
    }

    @Override
    public ByteBuffer deserialize(String topic, Headers headers, ByteBuffer value) {
        if (taken >= BYTES) {
            throw new SerializationException("the rest is for the next poll");
        }
        taken += value.remaining();
        return super.deserialize(topic, headers, value);
    }
}
