package io.stagecoach.server.libraries;

import io.stagecoach.api.StageException;
import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.log.LogSink;
import io.stagecoach.runtime.state.PrivateFiles;
import io.stagecoach.server.wire.Wire;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One library as it was loaded once. It closes when its shelf and the last of its runs have let go of it. */
final class Version {
    final Path place;
    final Path files;
    final Library.Origin origin;
    final Catalog catalog;
    final Instant loaded = Wire.now();

    private final @Nullable Path copy;
    private final LogSink log;
    private final AtomicInteger holders = new AtomicInteger(1);

    /** @param copy the private folder around its files, which goes with it */
    Version(Path place, Path files, Library.Origin origin, Catalog catalog, @Nullable Path copy, LogSink log) {
        this.place = place;
        this.files = files;
        this.origin = origin;
        this.catalog = catalog;
        this.copy = copy;
        this.log = log;
    }

    String id() {
        return String.valueOf(place.getFileName());
    }

    void hold() {
        holders.incrementAndGet();
    }

    void release() {
        if (holders.decrementAndGet() > 0) {
            return;
        }
        try {
            catalog.close();
            if (copy != null) {
                PrivateFiles.delete(copy);
            }
        } catch (IOException | StageException e) {
            log.log(Level.WARNING, "", "an old version of library \"" + id() + "\" can't be closed: " + e.getMessage());
        }
    }
}
