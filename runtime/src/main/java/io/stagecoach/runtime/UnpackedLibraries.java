package io.stagecoach.runtime;

import io.stagecoach.runtime.log.FileFailures;
import io.stagecoach.runtime.state.TemporaryFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The libraries of a zip file, in a private temporary folder that closing removes. */
record UnpackedLibraries(TemporaryFolder temporary) implements AutoCloseable {
    Path folder() {
        return temporary.path();
    }

    static UnpackedLibraries of(URL zip) {
        try {
            UnpackedLibraries libraries = new UnpackedLibraries(new TemporaryFolder());
            try {
                libraries.unpack(zip);
                return libraries;
            } catch (IOException e) {
                libraries.close();
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "can't unpack the bundled libraries into " + System.getProperty("java.io.tmpdir") + ": "
                            + FileFailures.reason(e),
                    e);
        }
    }

    private void unpack(URL zip) throws IOException {
        Path folder = temporary.make();
        URLConnection connection = zip.openConnection();
        // A cached jar would stay open for good.
        connection.setUseCaches(false);
        try (ZipInputStream entries = new ZipInputStream(connection.getInputStream())) {
            for (ZipEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
                Path file = folder.resolve(entry.getName()).normalize();
                if (!file.startsWith(folder.normalize())) {
                    throw new IOException("the entry " + entry.getName() + " leads out of the folder");
                }
                if (!entry.isDirectory()) {
                    Files.createDirectories(file.resolveSibling(""));
                    Files.copy(entries, file);
                }
            }
        }
    }

    @Override
    public void close() {
        temporary.close();
    }
}
