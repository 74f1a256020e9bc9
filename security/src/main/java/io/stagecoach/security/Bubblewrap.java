package io.stagecoach.security;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/** Puts together the command that confines a JVM to some grants, with bubblewrap. */
public final class Bubblewrap {
    /** What the JDK's native code links to, and the locale in which it reads file names. */
    private static final List<String> SYSTEM = List.of("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache");

    private static final List<String> RESOLVER =
            List.of("/etc/hosts", "/etc/resolv.conf", "/etc/nsswitch.conf", "/etc/gai.conf");

    /** A terminal sends Ctrl-C to the parent's whole group, and the parent needs its child to roll back. */
    private static final String IGNORING_SIGNALS = "trap '' INT TERM HUP; exec \"$@\"";

    private final List<Grants> holders;
    private final Mounts mounts = new Mounts();
    private final FileView files;

    /**
     * @param holders the grants of each stage that the process is to run
     * @param mayCreate whether to make the folders that are granted for writing and are missing
     */
    public Bubblewrap(List<Grants> holders, boolean mayCreate) {
        this.holders = holders;
        this.files = new FileView(holders, mayCreate, mounts);
    }

    /** A class of the one library that the guard needs on a class path. */
    public static Class<?> libraryOfTheGuard() {
        return ClassReader.class;
    }

    /** Shows a file or folder for reading, if it exists. */
    public void show(Path path) throws IOException {
        files.need(path);
    }

    /** Has a path lead through the same links as outside. It grants nothing. */
    public void keepLinksOn(Path path) throws IOException {
        mounts.addLinksOn(path);
    }

    /** Whether the process gets the machine's network. An address beyond the policy's limit does not give it that. */
    public boolean hasNetwork() {
        for (Grants holder : holders) {
            for (Grant grant : holder.given) {
                if (grant instanceof SocketGrant || grant instanceof AllGrant) {
                    return true;
                }
            }
            for (Grant grant : holder.fromOptions) {
                if (grant instanceof SocketGrant socket && holder.allows(useOf(socket))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Access useOf(SocketGrant socket) {
        return new SocketAccess(socket.actions().iterator().next(), socket.host(), null, socket.firstPort());
    }

    /**
     * A process that runs this JVM's own {@code java}. It is killed when the thread that starts it ends.
     *
     * @throws IOException if bubblewrap is missing, or the grants can't be mounted
     */
    public ProcessBuilder java(List<String> arguments) throws IOException {
        Path home = Path.of(System.getProperty("java.home"));
        List<String> command = new ArrayList<>(
                List.of("/bin/sh", "-c", IGNORING_SIGNALS, "sh", program().toString()));
        Collections.addAll(
                command, "--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--die-with-parent", "--new-session");
        showWithLinkedFiles(home);
        for (String path : SYSTEM) {
            show(Path.of(path));
        }
        if (hasNetwork()) {
            command.add("--share-net");
            for (String path : RESOLVER) {
                show(Path.of(path));
            }
        }
        command.addAll(files.arguments());
        Collections.addAll(
                command, "--chdir", "/", "--", home.resolve("bin/java").toString());
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        Confinement.withhold(
                builder.environment().keySet().stream()
                        .filter(name ->
                                holders.stream().noneMatch(holder -> holder.allows(SystemChecks.variable(name))))
                        .toList(),
                builder.environment());
        builder.environment().put("LC_ALL", "C.UTF-8");
        return builder;
    }

    /** Distributions keep a JDK's configuration and certificates elsewhere, behind links. */
    private void showWithLinkedFiles(Path home) throws IOException {
        show(home);
        for (String folder : List.of("conf", "lib")) {
            show(home.resolve(folder));
            try (Stream<Path> tree = Files.walk(RealPaths.of(home.resolve(folder)))) {
                for (Path link : tree.filter(Files::isSymbolicLink).toList()) {
                    show(link);
                }
            }
        }
    }

    private static Path program() throws IOException {
        for (String folder : System.getenv().getOrDefault("PATH", "").split(":", -1)) {
            Path program = Path.of(folder, "bwrap");
            if (program.isAbsolute() && Files.isExecutable(program)) {
                return program;
            }
        }
        throw new IOException("bwrap is not on the PATH. Install the package \"bubblewrap\", which needs Linux");
    }
}
