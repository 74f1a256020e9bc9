package io.stagecoach.security;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that the JDK needs for its ordinary work, whichever library sets that off. */
final class JdkFiles {
    /** Parts of the JDK that read only what the operating system or the JVM's options name. */
    private static final List<String> OWN_READERS = List.of(
            "java.net.InetAddress$HostsFile",
            "java.util.ServiceLoader$LazyClassPathLookupIterator",
            "java.util.logging.LogManager.readConfiguration",
            "jdk.internal.loader.BuiltinClassLoader",
            "jdk.internal.loader.NativeLibraries",
            "jdk.internal.platform.",
            "sun.net.dns.ResolverConfigurationImpl",
            "sun.nio.fs.LinuxFileStore",
            "sun.nio.fs.MimeTypesFileTypeDetector",
            "sun.nio.fs.UnixFileStore.<init>",
            "sun.security.krb5.Config.",
            "sun.security.ssl.TrustStoreManager");

    private final Path home = Path.of(System.getProperty("java.home"));
    private volatile @Nullable List<Path> linkTargets;

    static boolean readsForItself(Call call) {
        return call.passesThrough(OWN_READERS);
    }

    static boolean isHarmlessDevice(Path real, FileAction action) {
        String name = real.toString();
        boolean reads = action.onlyLooks();
        return name.equals("/dev/null")
                ? reads || action == FileAction.WRITE
                : reads && (name.equals("/dev/random") || name.equals("/dev/urandom"));
    }

    /** Whether a file is in the JDK's folder, or is reached through a link in it. */
    boolean isInHome(Path path, Path real) {
        return real.startsWith(home) || (path.startsWith(home) && path.equals(path.normalize()));
    }

    /** Whether a link in the JDK's folder leads to the file. The first call searches the folder. */
    boolean isLinkedFromHome(Path real) {
        List<Path> targets = linkTargets;
        if (targets == null) {
            targets = new ArrayList<>();
            addLinkTargets(home.resolve("conf"), targets);
            addLinkTargets(home.resolve("lib"), targets);
            linkTargets = targets;
        }
        for (Path target : targets) {
            if (real.startsWith(target)) {
                return true;
            }
        }
        return false;
    }

    private static void addLinkTargets(Path path, List<Path> targets) {
        if (Files.isSymbolicLink(path)) {
            targets.add(RealPaths.of(path));
            return;
        }
        File[] children = path.toFile().listFiles();
        if (children != null) {
            for (File child : children) {
                addLinkTargets(child.toPath(), targets);
            }
        }
    }
}
