package io.stagecoach.api;

import java.nio.ByteBuffer;

/**
 * Encoded rows that can cross to another process of a cluster as they are. The class must be public, with a public
 * constructor that takes the batch's {@link Schema} and a {@link ByteBuffer}, and copies what {@link #writeTo} put there.
 */
public interface PortableRows extends EncodedRows {
    /** How many bytes {@link #writeTo} puts at most. */
    int portableSize();

    /** Called on any thread, and any number of times. */
    void writeTo(ByteBuffer out);
}
