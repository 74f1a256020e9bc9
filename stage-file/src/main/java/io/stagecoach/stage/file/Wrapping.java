package io.stagecoach.stage.file;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.Charset;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.WriterOutputStream;

/**
 * The encoding and compression between a document's UTF-8 and a file's bytes.
 *
 * @param bom whether a file starts with a byte order mark
 */
record Wrapping(Compression compression, Charset encoding, boolean bom) {
    private static final int BUFFER = 1 << 16;

    Wrapping {
        // Java's UTF-16 would put a mark before every part of a file.
        if (encoding.equals(UTF_16)) {
            encoding = UTF_16BE;
            bom = true;
        }
    }

    boolean isPacked() {
        return compression != Compression.NONE;
    }

    /** A stream for one part of a file, which is one gzip member. Closing it ends the part and flushes the file. */
    OutputStream part(OutputStream file, boolean first) throws IOException {
        OutputStream out = new BufferedOutputStream(CloseShieldOutputStream.wrap(file), BUFFER);
        if (compression == Compression.GZIP) {
            out = new FastGzip(out);
        } else if (compression == Compression.BZIP2) {
            out = Bzip2.pack(out);
        }
        if (!encoding.equals(UTF_8)) {
            out = WriterOutputStream.builder()
                    .setWriter(new OutputStreamWriter(out, encoding.newEncoder()))
                    .setCharset(UTF_8)
                    .get();
        }
        if (first && bom) {
            out.write(ByteOrderMark.UTF_8.getBytes());
        }
        return out;
    }

    /** A whole part that is not a file's first; nothing for no text. */
    byte[] wrap(byte[] text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        if (text.length > 0) {
            try (OutputStream out = part(bytes, false)) {
                out.write(text);
            }
        }
        return bytes.toByteArray();
    }

    /** A class of its own, so that the library is loaded only when it is used. */
    private static final class Bzip2 {
        static OutputStream pack(OutputStream out) throws IOException {
            return new BZip2CompressorOutputStream(out);
        }
    }

    /** The default level takes several times as long, for a slightly smaller file. */
    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, BUFFER);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
