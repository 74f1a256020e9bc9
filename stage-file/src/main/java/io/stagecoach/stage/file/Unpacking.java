package io.stagecoach.stage.file;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Unpacks streams. It is a class of its own so that the library is loaded only when it is used. */
final class Unpacking {
    private Unpacking() {}

    /** Unlike the JDK's stream, this one fails on a damaged member that follows a whole one. */
    static InputStream gzip(InputStream stream) throws IOException {
        return GzipCompressorInputStream.builder()
                .setInputStream(stream)
                .setDecompressConcatenated(true)
                .get();
    }

    static InputStream bzip2(InputStream stream) throws IOException {
        return new BZip2CompressorInputStream(new BufferedInputStream(stream), true);
    }

    static InputStream zip(InputStream stream) throws IOException {
        return new Entries(new ZipArchiveInputStream(new BufferedInputStream(stream)));
    }

    /** The files of an archive, one after another, with a line break after one that lacks it. */
    private static final class Entries extends InputStream {
        private final ZipArchiveInputStream archive;
        private byte last = '\n';

        Entries(ZipArchiveInputStream archive) throws IOException {
            this.archive = archive;
            if (archive.getNextEntry() == null) {
                throw new IOException("the zip archive is empty");
            }
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int from, int length) throws IOException {
            if (length == 0) {
                return 0;
            }
            int count = archive.read(bytes, from, length);
            while (count < 0 && archive.getNextEntry() != null) {
                // In UTF-16 a line break may end in a zero byte.
                if (last != '\n' && last != 0) {
                    bytes[from] = '\n';
                    count = 1;
                } else {
                    count = archive.read(bytes, from, length);
                }
            }
            last = count > 0 ? bytes[from + count - 1] : last;
            return count;
        }

        @Override
        public void close() throws IOException {
            archive.close();
        }
    }
}
