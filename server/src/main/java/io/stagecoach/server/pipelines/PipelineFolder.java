package io.stagecoach.server.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.stagecoach.runtime.log.FileFailures;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.state.Digest;
import io.stagecoach.server.wire.Refusal;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The YAML files in one folder, which others may edit at any time. */
public final class PipelineFolder {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\d_][\\p{L}\\d_.-]{0,99}");
    private static final int MAX_NAME_BYTES = 200;
    public static final List<String> EXTENSIONS = List.of(".yaml", ".yml");

    private final Path folder;
    private final String salt;
    private final Consumer<PipelineFile> onRead;
    private final Map<String, Known> known = new ConcurrentHashMap<>();

    private record Known(List<Object> stamp, PipelineFile file) {}

    /**
     * @param salt keeps a version from confirming a guess at the file's passwords
     * @param onRead hears of each version before anyone else
     */
    public PipelineFolder(Path folder, String salt, Consumer<PipelineFile> onRead) {
        this.folder = folder;
        this.salt = salt;
        this.onRead = onRead;
    }

    public Path path() {
        return folder;
    }

    /** The pipelines as they are now, by name. */
    public List<PipelineFile> list() {
        return files().stream().filter(file -> !file.holdsConnections()).toList();
    }

    /** The same with the files of connections. */
    public List<PipelineFile> files() {
        Set<String> names = new TreeSet<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "*.{yaml,yml}")) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                names.add(name.substring(0, name.lastIndexOf('.')));
            }
        } catch (NoSuchFileException e) {
            // It is made with the first pipeline.
        } catch (IOException e) {
            throw failure(folder, e);
        }
        known.keySet().retainAll(names);
        return names.stream()
                .filter(PipelineFolder::isName)
                .flatMap(name -> find(name).stream())
                .toList();
    }

    public PipelineFile get(String name) {
        return find(name).orElseThrow(() -> Refusal.notFound("There is no pipeline \"" + name + "\"."));
    }

    public Optional<PipelineFile> find(String name) {
        for (String extension : EXTENSIONS) {
            Path file = place(name, extension);
            try {
                BasicFileAttributes seen = Files.readAttributes(file, BasicFileAttributes.class);
                if (seen.isRegularFile()
                        && (!Files.isSymbolicLink(file) || file.toRealPath().startsWith(folder.toRealPath()))) {
                    List<Object> stamp = List.of(file, seen.size(), Files.getAttribute(file, "unix:ctime"));
                    Known before = known.get(name);
                    return Optional.of(
                            before != null && before.stamp().equals(stamp)
                                    ? before.file()
                                    : read(
                                            name,
                                            file,
                                            stamp,
                                            seen.lastModifiedTime().toInstant()));
                }
            } catch (IOException e) {
                // It is missing, or a link that leads nowhere.
            }
        }
        return Optional.empty();
    }

    /** What the masks of this pipeline's secrets are made with. */
    public String saltOf(String name) {
        return Digest.of(salt, "masks", name);
    }

    /** Where a pipeline of this name is or would be. */
    public Path placeOf(String name) {
        return find(name).map(PipelineFile::path).orElse(place(name, EXTENSIONS.get(0)));
    }

    private Path place(String name, String extension) {
        if (!isName(name)) {
            throw Refusal.badRequest(
                    "A pipeline's name is up to 100 letters, digits, _, - and dots, and starts with neither of the last two.");
        }
        return folder.resolve(name + extension);
    }

    private static boolean isName(String name) {
        return NAME.matcher(name).matches() && name.getBytes(UTF_8).length <= MAX_NAME_BYTES;
    }

    private PipelineFile read(String name, Path path, List<Object> stamp, Instant modified) {
        String text = "";
        String unreadable = null;
        try {
            text = Pipeline.readText(path);
        } catch (IOException e) {
            unreadable = "can't read the pipeline: " + FileFailures.reason(e);
        }
        PipelineFile file = new PipelineFile(
                name,
                path,
                Digest.of(salt, text),
                modified.truncatedTo(ChronoUnit.MILLIS),
                text,
                PipelineFile.parse(text),
                unreadable);
        onRead.accept(file);
        known.put(name, new Known(stamp, file));
        return file;
    }

    /**
     * Replaces the file whole, unless someone else has changed it.
     *
     * @param version the one that was edited; null for a new pipeline
     * @param edit gives the new text for the old
     */
    public synchronized PipelineFile save(String name, @Nullable String version, UnaryOperator<String> edit) {
        known.remove(name);
        Optional<PipelineFile> before = find(name);
        requireVersion(name, before, version);
        byte[] text = edit.apply(before.map(PipelineFile::text).orElse("")).getBytes(UTF_8);
        if (text.length > Pipeline.MAX_FILE_BYTES) {
            throw Refusal.tooLarge("A pipeline may hold 3 MB.");
        }
        Path file = placeOf(name);
        if (before.isEmpty() && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw Refusal.conflict(
                    "changed", file.getFileName() + " is a folder, or a link that leads out of the pipelines' folder.");
        }
        try {
            replace(before.isPresent() ? file.toRealPath() : file, text, before.isPresent());
        } catch (IOException e) {
            throw failure(file, e);
        }
        known.remove(name);
        return get(name);
    }

    private void replace(Path file, byte[] text, boolean exists) throws IOException {
        Path next = Files.createTempFile(Files.createDirectories(file.resolveSibling("")), ".saving-", "");
        try {
            Files.write(next, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            if (exists) {
                Files.setPosixFilePermissions(next, Files.getPosixFilePermissions(file));
            }
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(next);
        }
    }

    /** @param version null for whichever there is */
    public synchronized void delete(String name, @Nullable String version) {
        known.remove(name);
        PipelineFile file = get(name);
        requireVersion(name, Optional.of(file), requireNonNullElse(version, file.version()));
        try {
            Files.delete(file.path());
        } catch (IOException e) {
            throw failure(file.path(), e);
        }
    }

    private static void requireVersion(String name, Optional<PipelineFile> file, @Nullable String version) {
        if (!Objects.equals(file.map(PipelineFile::version).orElse(null), version)) {
            String what = file.isEmpty()
                    ? "has been deleted"
                    : version == null ? "exists already" : "has been changed since it was read";
            throw Refusal.conflict("changed", "The pipeline \"" + name + "\" " + what + ".");
        }
    }

    private static Refusal failure(Path path, IOException cause) {
        return new Refusal(500, "internal", "Can't use " + path + ": " + FileFailures.reason(cause));
    }
}
