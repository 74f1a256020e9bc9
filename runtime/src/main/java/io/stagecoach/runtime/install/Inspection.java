package io.stagecoach.runtime.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.Discovery;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.library.StageType;
import io.stagecoach.security.Grants;
import io.stagecoach.security.Policy;
import io.stagecoach.security.PolicyException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reads what an unpacked library declares, as the runtime will, and runs none of its code. */
final class Inspection {
    private static final int MAX_REQUEST_BYTES = 1 << 16;

    private final Path home;
    private final Path archive;
    private final Path folder;
    private final String id;

    /** @param folder the library, which is alone in the folder above it */
    Inspection(Path home, Path archive, Path folder) {
        this.home = home;
        this.archive = archive;
        this.folder = folder;
        this.id = String.valueOf(folder.getFileName());
    }

    List<Descriptor> stages() throws IOException {
        if (!Files.isDirectory(folder.resolve("lib"))) {
            throw StageArchive.refusal(archive, "it has no folder " + id + "/lib, where the jars belong.");
        }
        try (Catalog catalog = catalogOf(folder.resolveSibling(""))) {
            if (!catalog.faults().isEmpty()) {
                throw StageArchive.refusal(
                        archive, catalog.faults().get(0).message().replace(folder.toString(), id));
            }
            return catalog.stages().values().stream().map(StageType::descriptor).toList();
        }
    }

    /** Refuses a library that would hide another's stage, or have one of its own hidden. */
    void requireFreeNames(List<Descriptor> stages) throws IOException {
        if (Files.exists(home.resolve("libs").resolve(id))) {
            throw StageArchive.refusal(archive, "\"" + id + "\" is the id of a bundled library.");
        }
        try (Catalog installed = catalogOf(home.resolve("libs"), home.resolve("user-libs"))) {
            for (Descriptor stage : stages) {
                StageType rival = installed.stages().get(stage.name());
                if (rival != null && !rival.library().id().equals(id)) {
                    throw StageArchive.refusal(
                            archive,
                            "library \"" + rival.library().id() + "\" already has a stage \"" + stage.name() + "\".");
                }
            }
        }
    }

    /** What any of its jars asks for, spelled out as it would be granted. */
    List<String> permissions() throws IOException {
        Set<String> lines = new LinkedHashSet<>();
        for (Path jar : Discovery.jarsOf(folder)) {
            String source = jar.getFileName() + "!/" + Grants.REQUEST;
            try (ZipFile entries = new ZipFile(jar.toFile())) {
                ZipEntry request = entries.getEntry(Grants.REQUEST);
                if (request != null) {
                    lines.addAll(parse(source, entries.getInputStream(request).readNBytes(MAX_REQUEST_BYTES + 1)));
                }
            } catch (IOException e) {
                throw StageArchive.refusal(archive, source + " is damaged (" + e.getMessage() + ").");
            }
        }
        return List.copyOf(lines);
    }

    private List<String> parse(String source, byte[] request) {
        if (request.length > MAX_REQUEST_BYTES) {
            throw StageArchive.refusal(
                    archive, source + " is past the limit of " + (MAX_REQUEST_BYTES >> 10) + " KiB.");
        }
        try {
            List<String> lines = linesOf(source, new String(request, UTF_8));
            // One file in policy.d that can't be read back would stop every run.
            return linesOf(source, "grant {" + String.join("", lines) + "};");
        } catch (PolicyException e) {
            throw StageArchive.refusal(archive, String.valueOf(e.getMessage()));
        }
    }

    private List<String> linesOf(String source, String request) {
        return Grants.parseRequest(source, request, Policy.properties(home)).policyLines();
    }

    /** Since no code runs, there is no need for the guard that a user library otherwise requires. */
    private Catalog catalogOf(Path... folders) {
        Discovery discovery = new Discovery(Policy.empty(), null, null);
        discovery.installedIn(home);
        for (Path each : folders) {
            discovery.addFolder(each, Library.Origin.BUNDLED);
        }
        return discovery.catalog();
    }
}
