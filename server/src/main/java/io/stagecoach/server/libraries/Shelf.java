package io.stagecoach.server.libraries;

import io.stagecoach.runtime.library.Library;
import io.stagecoach.security.Policy;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One folder or archive that holds a library, with the last version of it that could be loaded. */
final class Shelf {
    /** An archive has a checksum, but a folder may be whole as far as can be told, and still gain a jar. */
    private static final int LOOKS_AT_ARCHIVE = 1;

    private static final int LOOKS_AT_FOLDER = 4;

    final Path entry;

    @Nullable
    Version version;

    @Nullable
    String problem;

    Instant arrived = Instant.EPOCH;

    private final Library.Origin origin;
    private final Loader loader;
    private final Settling files;

    Shelf(Path entry, Library.Origin origin, Loader loader) {
        this.entry = entry;
        this.origin = origin;
        this.loader = loader;
        this.files = new Settling(Loader.isArchive(entry) ? LOOKS_AT_ARCHIVE : LOOKS_AT_FOLDER, entry);
    }

    boolean isGone() {
        return files.isGone();
    }

    /**
     * Takes in a change that has settled, and tells whether there was one.
     *
     * @param retired gets the version that is replaced
     */
    boolean look(Policy policy, boolean atOnce, Consumer<Version> retired) {
        if (!files.hasSettled(atOnce)) {
            return false;
        }
        problem = null;
        try {
            Version loaded = files.isGone() ? null : loader.load(entry, origin, policy, !atOnce);
            if (loaded != null && !files.isUnchanged()) {
                loaded.release();
                return true;
            }
            replace(loaded, retired);
            arrived = files.taken().changed();
        } catch (Loader.Failure e) {
            problem = e.getMessage() + (version == null ? "" : " The version before stays in use.");
        }
        return true;
    }

    /** Gives the library a new class loader. If that fails it is taken away, since its permissions may be out of date. */
    void reload(Policy policy, Consumer<Version> retired) {
        try {
            replace(version == null ? null : loader.reload(version, policy), retired);
        } catch (Loader.Failure e) {
            problem = e.getMessage();
            replace(null, retired);
        }
    }

    private void replace(@Nullable Version next, Consumer<Version> retired) {
        if (version != null) {
            retired.accept(version);
        }
        version = next;
    }
}
