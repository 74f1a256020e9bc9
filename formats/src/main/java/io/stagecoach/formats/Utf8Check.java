package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.ValueException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Tells whether bytes are valid UTF-8; for one thread. */
public final class Utf8Check {
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private final CharBuffer decoded = CharBuffer.allocate(1 << 9);

    public boolean isValid(byte[] bytes, int from, int to) {
        ByteBuffer rest = ByteBuffer.wrap(bytes, from, to - from);
        decoder.reset();
        CoderResult result;
        do {
            result = decoder.decode(rest, decoded.clear(), true);
        } while (result.isOverflow());
        return !result.isError();
    }

    /** @throws ValueException if they are not */
    public void require(byte[] bytes, int from, int to) {
        if (!isValid(bytes, from, to)) {
            throw new ValueException("this is not valid UTF-8");
        }
    }
}
