package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A stream's text as valid UTF-8, without its byte order mark. Everything before a byte that is invalid in the
 * stream's encoding is delivered; then reading throws {@link CharacterCodingException}.
 */
public final class Utf8Input extends InputStream {
    public static final long ANY_LENGTH = Integer.MAX_VALUE;

    private static final int CHUNK = 1 << 15;
    private static final int SMALLEST_CHUNK = 1 << 9;

    private final BOMInputStream in;
    private final CharsetDecoder decoder;
    private final ByteBuffer raw;
    private final CharBuffer decoded;
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private boolean ended;

    /**
     * @param encoding the stream's encoding, unless it starts with a byte order mark
     * @param length about how many bytes it has, so that a short one gets small buffers; or {@link #ANY_LENGTH}
     */
    public Utf8Input(InputStream stream, Charset encoding, long length) throws IOException {
        raw = ByteBuffer.allocate((int) Math.min(CHUNK, SMALLEST_CHUNK + 2 * length))
                .limit(0);
        decoded = CharBuffer.allocate(raw.capacity() / 2);
        in = BOMInputStream.builder()
                .setInputStream(stream)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        decoder = (in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : encoding).newDecoder();
    }

    /** The encoding that the stream is read in. */
    public Charset encoding() {
        return decoder.charset();
    }

    /** The most that one read gives, as a rule. */
    int chunk() {
        return raw.capacity();
    }

    @Override
    public int read() throws IOException {
        return refill() ? ready.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] destination, int position, int length) throws IOException {
        if (!refill()) {
            return -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(destination, position, count);
        return count;
    }

    @Override
    public int available() throws IOException {
        return ready.hasRemaining() || raw.hasRemaining() ? 1 : in.available();
    }

    private boolean refill() throws IOException {
        while (!ready.hasRemaining()) {
            int from = raw.position();
            CoderResult result = decoder.decode(raw, decoded.clear(), ended);
            if (raw.position() > from) {
                ready = encoding().equals(UTF_8)
                        ? raw.slice(from, raw.position() - from)
                        : UTF_8.encode(decoded.flip());
            } else if (result.isError()) {
                result.throwException();
            } else if (ended) {
                return false;
            } else {
                int kept = raw.compact().position();
                int count = in.read(raw.array(), kept, raw.capacity() - kept);
                ended = count < 0;
                raw.position(0).limit(kept + Math.max(count, 0));
            }
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
