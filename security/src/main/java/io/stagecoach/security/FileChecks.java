package io.stagecoach.security;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides on a library's use of files. A file is given as a {@code Path}, a {@code File} or text. */
final class FileChecks {
    private static final int RANDOM_ACCESS_READ_WRITE = 2;

    /** Methods that answer "no" when the file system says that a file is missing. */
    private static final List<String> QUESTIONS =
            List.of("java.nio.file.Files.exists", "java.nio.file.Files.notExists", "java.nio.file.Files.is");

    private static final List<String> COMPARISON = List.of("java.nio.file.Files.isSameFile");
    private static final List<String> TEMPORARY = List.of("java.nio.file.TempFileHelper");
    private static final List<String> ATTACH = List.of("sun.tools.attach.VirtualMachineImpl");

    private final Owners owners;
    private final JdkFiles jdk = new JdkFiles();
    private final String temporaryFolder = System.getProperty("java.io.tmpdir");

    FileChecks(Owners owners) {
        this.owners = owners;
    }

    void read(Call call, Object file) {
        require(call, file, true, List.of(FileAction.READ));
    }

    void write(Call call, Object file, boolean followLink) {
        require(call, file, followLink, List.of(FileAction.WRITE));
    }

    void delete(Call call, Object file) {
        require(call, file, false, List.of(FileAction.DELETE));
    }

    void openRandomAccess(Call call, Object file, int mode) {
        boolean writes = (mode & RANDOM_ACCESS_READ_WRITE) != 0;
        require(call, file, true, writes ? List.of(FileAction.READ, FileAction.WRITE) : List.of(FileAction.READ));
    }

    void openChannel(Call call, Object file, Set<?> options) {
        boolean writes = options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND);
        List<FileAction> actions = new ArrayList<>();
        if (!writes || options.contains(StandardOpenOption.READ)) {
            actions.add(FileAction.READ);
        }
        if (writes) {
            actions.add(FileAction.WRITE);
        }
        if (options.contains(StandardOpenOption.DELETE_ON_CLOSE)) {
            actions.add(FileAction.DELETE);
        }
        require(call, file, true, actions);
    }

    void createFolder(Call call, Object folder) {
        // Files.createDirectories asks to create a folder that is already there, which changes nothing.
        if (!Files.isDirectory(path(folder)) || !isVisible(call, folder)) {
            require(call, folder, false, List.of(FileAction.CREATE_FOLDER));
        }
    }

    void createTemporary(Call call, @Nullable Object folder, @Nullable Object prefix) {
        // The JDK drops any folders from the prefix.
        String name = new File(prefix + "*").getName();
        write(call, path(folder == null ? temporaryFolder : folder).resolve(name), false);
    }

    void copy(Call call, Object source, Object target) {
        read(call, source);
        write(call, target, false);
    }

    /** A file must be readable where it is, or moving it would be a way to read it. */
    void move(Call call, Object source, Object target) {
        require(call, source, false, List.of(FileAction.READ, FileAction.WRITE));
        write(call, target, false);
    }

    /** A link may lead only where the library could already read and write, since a later grant may follow it. */
    void link(Call call, Object link, Object target) {
        write(call, link, false);
        require(call, target, true, List.of(FileAction.READ, FileAction.WRITE));
    }

    void inspect(Call call, Object file, boolean followLink) {
        Path path = path(file);
        Path real = followLink ? RealPaths.of(path) : RealPaths.ofEntry(path);
        if (!allows(call, path, real, FileAction.INSPECT)) {
            if (call.passesThrough(QUESTIONS) && !call.passesThrough(COMPARISON)) {
                if (Files.exists(real, LinkOption.NOFOLLOW_LINKS)
                        && call.excuses(FileAccess.of(real, FileAction.INSPECT))) {
                    return;
                }
                FileChecks.<RuntimeException>throwUndeclared(new NoSuchFileException(path.toString()));
            }
            require(call, path, followLink, List.of(FileAction.INSPECT));
        }
    }

    /** Whether to admit that a file exists. */
    boolean probe(Call call, Object file) {
        return isVisible(call, file) || call.excuses(FileAccess.of(RealPaths.of(path(file)), FileAction.INSPECT));
    }

    private boolean isVisible(Call call, Object file) {
        Path path = path(file);
        return allows(call, path, RealPaths.of(path), FileAction.INSPECT)
                || allows(call, path, RealPaths.ofEntry(path), FileAction.INSPECT);
    }

    private void require(Call call, Object file, boolean followLink, List<FileAction> actions) {
        Path path = path(file);
        Path real = followLink ? RealPaths.of(path) : RealPaths.ofEntry(path);
        List<FileAction> missing = new ArrayList<>();
        for (FileAction action : actions) {
            if (!allows(call, path, real, action)) {
                missing.add(action);
            }
        }
        if (missing.isEmpty()) {
            return;
        }
        if (!isHarmless(real, actions)) {
            // A grant for a random name would be of no use the next time.
            call.refuse(new FileAccess(call.passesThrough(TEMPORARY) ? real.resolveSibling("-") : real, path, missing));
        } else if (Confinement.applies() && !jdk.isLinkedFromHome(real)) {
            // The file may exist outside, so the grant is named if the stage fails for want of it.
            call.excuses(new FileAccess(real, path, missing));
        }
    }

    /** Drivers open optional files, such as a client certificate, and expect the usual error when there is none. */
    private boolean isHarmless(Path real, List<FileAction> actions) {
        return actions.size() == 1
                && actions.get(0).onlyLooks()
                && (Files.notExists(real, LinkOption.NOFOLLOW_LINKS) || jdk.isLinkedFromHome(real));
    }

    private boolean allows(Call call, Path path, Path real, FileAction action) {
        // Attaching goes through the files .attach_pid and .java_pid, which spares a hook in a seldom loaded module.
        if (real.toString().contains("_pid") && call.passesThrough(ATTACH)) {
            call.require(new NamedAccess(NamedAccess.Kind.ATTACH, "attachVirtualMachine", "attach to a JVM"));
        }
        if (call.allows(new FileAccess(real, path, List.of(action))) || JdkFiles.isHarmlessDevice(real, action)) {
            return true;
        }
        return action.onlyLooks()
                && (jdk.isInHome(path, real)
                        || JdkFiles.readsForItself(call)
                        || call.isInHostLoader()
                        || owners.isCodeOf(call.who().library(), real));
    }

    static Path path(Object file) {
        if (file instanceof Path path) {
            return path;
        }
        String name = file instanceof File named ? named.getPath() : (String) file;
        try {
            return Path.of(name);
        } catch (InvalidPathException unmappable) {
            // This is what java.io makes of characters that the locale's encoding lacks.
            return Path.of(name.replaceAll("[^\\x01-\\x7f]", "?"));
        }
    }

    /** The hooked methods declare {@code IOException}; only the interface between them and the guard does not. */
    @SuppressWarnings("unchecked")
    private static <E extends Exception> void throwUndeclared(Exception exception) throws E {
        throw (E) exception;
    }
}
