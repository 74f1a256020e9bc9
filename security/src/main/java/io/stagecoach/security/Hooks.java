package io.stagecoach.security;

import static io.stagecoach.security.Operand.NONE;
import static io.stagecoach.security.Operand.THIS;

import java.util.ArrayList;
import java.util.List;

/** The places in the JDK that every guarded operation passes. Each class listed here adds to the start-up time. */
final class Hooks {
    private static final Operand FIRST = Operand.parameter(0);
    private static final Operand SECOND = Operand.parameter(1);
    private static final Operand THIRD = Operand.parameter(2);
    private static final Operand FOURTH = Operand.parameter(3);

    private Hooks() {}

    static List<HookedClass> all() {
        List<HookedClass> all = new ArrayList<>();
        addStreams(all);
        addFileSystem(all);
        addAttributeViews(all);
        addNetwork(all);
        addSystem(all);
        return all;
    }

    private static void addStreams(List<HookedClass> all) {
        Operand path = Operand.field("path", "Ljava/lang/String;");
        all.add(new HookedClass("java.io.File")
                .after(Check.PROBE, path, "exists", "isFile", "isDirectory", "canRead", "canWrite", "canExecute")
                .before(
                        Check.INSPECT,
                        path,
                        "length",
                        "lastModified",
                        "getTotalSpace",
                        "getFreeSpace",
                        "getUsableSpace")
                .before(Check.READ, path, "normalizedList")
                .before(Check.WRITE, path, "createNewFile", "setLastModified", "setReadOnly")
                .before(Check.WRITE, path, "setReadable(ZZ", "setWritable(ZZ", "setExecutable(ZZ")
                .before(Check.DELETE, path, "delete", "deleteOnExit")
                .before(Check.CREATE_FOLDER, path, "mkdir")
                .before(Check.MOVE, path, FIRST, "renameTo")
                .before(
                        Check.CREATE_TEMPORARY,
                        THIRD,
                        FIRST,
                        "createTempFile(Ljava/lang/String;Ljava/lang/String;Ljava/io/File;"));
        all.add(new HookedClass("java.io.FileInputStream").before(Check.READ, FIRST, "open"));
        all.add(new HookedClass("java.io.FileOutputStream").before(Check.WRITE, FIRST, "open"));
        all.add(new HookedClass("java.io.RandomAccessFile").before(Check.OPEN_RANDOM_ACCESS, FIRST, SECOND, "open"));
    }

    private static void addFileSystem(List<HookedClass> all) {
        all.add(new HookedClass("sun.nio.fs.UnixFileSystemProvider")
                .before(
                        Check.OPEN_CHANNEL,
                        FIRST,
                        SECOND,
                        "newByteChannel",
                        "newFileChannel",
                        "newAsynchronousFileChannel")
                .before(Check.READ, FIRST, "newDirectoryStream")
                .after(Check.DIRECTORY_STREAM, FIRST, "newDirectoryStream")
                .before(Check.DELETE, FIRST, "implDelete")
                .before(Check.CREATE_FOLDER, FIRST, "createDirectory")
                .before(Check.COPY, FIRST, SECOND, "copy")
                .before(Check.MOVE, FIRST, SECOND, "move")
                .before(Check.SYMBOLIC_LINK, FIRST, SECOND, "createSymbolicLink")
                .before(Check.HARD_LINK, FIRST, SECOND, "createLink")
                .before(Check.INSPECT, FIRST, "checkAccess", "getFileStore(Ljava/nio/file/Path;")
                .before(Check.INSPECT_LINK, FIRST, "readSymbolicLink")
                .before(Check.INSPECT_BOTH, FIRST, SECOND, "isSameFile")
                .after(Check.PROBE, FIRST, "exists")
                .wherePresent()
                .after(Check.PROBE, FIRST, "isDirectory", "isRegularFile", "isReadable", "isWritable", "isExecutable")
                .before(Check.INSPECT_LINK, FIRST, "readAttributesIfExists"));
        all.add(new HookedClass("sun.nio.fs.AbstractPoller").before(Check.READ, FIRST, "register"));
    }

    private static void addAttributeViews(List<HookedClass> all) {
        Operand file = Operand.field("file", "Lsun/nio/fs/UnixPath;");
        Operand followLinks = Operand.field("followLinks", "Z");
        all.add(new HookedClass("sun.nio.fs.UnixFileAttributeViews$Basic")
                .before(Check.INSPECT, file, followLinks, "readAttributes")
                .before(Check.WRITE_ATTRIBUTES, file, followLinks, "setTimes"));
        all.add(new HookedClass("sun.nio.fs.UnixFileAttributeViews$Posix")
                .before(Check.INSPECT, file, followLinks, "readAttributes()")
                .before(Check.WRITE_ATTRIBUTES, file, followLinks, "setMode", "setOwners"));
        all.add(new HookedClass("sun.nio.fs.UnixUserDefinedFileAttributeView")
                .before(Check.READ, file, "list()", "size", "read(Ljava/lang/String;Ljava/nio/ByteBuffer;")
                .before(
                        Check.WRITE_ATTRIBUTES,
                        file,
                        followLinks,
                        "write(Ljava/lang/String;Ljava/nio/ByteBuffer;",
                        "delete"));
        if (System.getProperty("os.name").equals("Linux")) {
            all.add(new HookedClass("sun.nio.fs.LinuxDosFileAttributeView")
                    .before(Check.INSPECT, file, followLinks, "readAttributes()")
                    .before(Check.WRITE_ATTRIBUTES, file, followLinks, "updateDosAttribute"));
        }
    }

    private static void addNetwork(List<HookedClass> all) {
        String toAddress = "(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;I";
        String toPath = "(Ljava/io/FileDescriptor;Ljava/nio/file/Path;";
        all.add(new HookedClass("sun.nio.ch.Net")
                .before(Check.CONNECT, THIRD, FOURTH, "connect" + toAddress)
                .before(Check.BIND, FOURTH, "bind" + toAddress));
        // A datagram channel encodes its target only when that changes, so a stream of packets is checked once.
        all.add(new HookedClass("sun.nio.ch.NativeSocketAddress").before(Check.SEND, SECOND, "encode"));
        all.add(new HookedClass("sun.nio.ch.UnixDomainSockets")
                .before(Check.WRITE, SECOND, "connect" + toPath, "bind" + toPath));
        all.add(new HookedClass("sun.net.www.http.KeepAliveCache")
                .before(Check.REUSE_CONNECTION, FIRST, "get(Ljava/net/URL;"));
        all.add(new HookedClass("java.net.InetAddress")
                .before(Check.LOOK_UP, FIRST, "getAllByName0")
                .after(Check.LOOKED_UP, FIRST, "getAllByName0")
                .before(Check.PING, THIS, "isReachable(Ljava/net/NetworkInterface;"));
    }

    private static void addSystem(List<HookedClass> all) {
        all.add(new HookedClass("java.lang.ProcessImpl").before(Check.EXECUTE, FIRST, THIRD, "start"));
        all.add(new HookedClass("java.lang.ProcessHandleImpl")
                .before(Check.END_PROCESS, THIS, "destroy", "destroyForcibly"));
        all.add(new HookedClass("java.lang.ProcessEnvironment")
                .after(Check.VARIABLE, FIRST, "getenv(Ljava/lang/String;")
                .after(Check.ENVIRONMENT, NONE, "getenv()")
                .after(Check.ENVIRONMENT_COPY, NONE, "environment"));
        all.add(new HookedClass("java.lang.Runtime")
                .before(Check.EXIT, FIRST, "exit", "halt")
                .before(Check.LOAD_NATIVE, FIRST, SECOND, "load0", "loadLibrary0"));
        all.add(new HookedClass("java.lang.System")
                .before(Check.SET_PROPERTY, FIRST, "setProperty", "clearProperty")
                .before(Check.SET_PROPERTY, NONE, "setProperties"));
        // Both setAccessible and privateLookupIn ask whether the package is open.
        HookedClass module = new HookedClass("java.lang.Module")
                .before(Check.OPEN_PACKAGE, FIRST, SECOND, "isOpen(Ljava/lang/String;Ljava/lang/Module;");
        if (Runtime.version().feature() >= 24) {
            String restricted = "ensureNativeAccess(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/Class;Z";
            module.before(Check.FOREIGN_FUNCTION, THIRD, FIRST, restricted);
        }
        all.add(module);
        all.add(new HookedClass("java.lang.Thread").onConstruction(Check.ADOPT));
        all.add(new HookedClass("java.lang.ClassLoader").onConstruction(Check.ADOPT));
    }
}
