package io.stagecoach.runtime.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Builds archives, sound or not. */
final class Archive {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes, UTF_8.name());

    Archive() {
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    }

    Archive file(String name, byte[] content) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(name, TarConstants.LF_NORMAL, true);
        entry.setSize(content.length);
        return add(entry, content);
    }

    Archive file(String name) throws IOException {
        return file(name, name.getBytes(UTF_8));
    }

    Archive commented(String name, String comment) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.addPaxHeader("comment", comment);
        return add(entry, new byte[0]);
    }

    Archive special(String name, byte kind) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(name, kind);
        entry.setLinkName("elsewhere");
        return add(entry, new byte[0]);
    }

    private Archive add(TarArchiveEntry entry, byte[] content) throws IOException {
        entry.setModTime(0);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
        return this;
    }

    /** Ends the archive with a header that announces a file of this size. */
    byte[] announcing(String name, long size) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(size);
        tar.putArchiveEntry(entry);
        return gzip(bytes.toByteArray());
    }

    byte[] tar() throws IOException {
        tar.close();
        return bytes.toByteArray();
    }

    byte[] packed() throws IOException {
        return gzip(tar());
    }

    static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(plain);
        }
        return packed.toByteArray();
    }
}
