package io.stagecoach.runtime.state;

import io.stagecoach.api.StageException;
import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Reads stored JSON that names its format's version, plain or in gzip. */
final class Versioned {
    private Versioned() {}

    static <T> T read(String what, byte[] bytes, int format, Function<Json, T> reader) {
        try {
            Json json = Json.read(
                    bytes.length > 0 && bytes[0] == (byte) GZIPInputStream.GZIP_MAGIC ? expand(bytes) : bytes);
            if (json.number("format") > format) {
                throw new StageException("state-newer", what + " was written by a newer version of Stagecoach");
            }
            return reader.apply(json);
        } catch (DocumentException | IOException | IllegalArgumentException e) {
            throw new StageException("state-damaged", what + " is damaged: " + e.getMessage(), e);
        }
    }

    static byte[] compress(byte[] json) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static byte[] expand(byte[] bytes) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            return in.readAllBytes();
        }
    }
}
