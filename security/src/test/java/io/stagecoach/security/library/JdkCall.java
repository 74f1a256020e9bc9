package io.stagecoach.security.library;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;

/** Ordinary calls of the JDK, each with the permission that it needs. */
@SuppressWarnings({"ImmutableEnumChecker", "AddressSelection"})
public enum JdkCall {
    FILE_INPUT_STREAM(files("read"), site -> new FileInputStream(site.oldFile()).close()),
    FILE_OUTPUT_STREAM(files("write"), site -> new FileOutputStream(site.freshFile()).close()),
    RANDOM_ACCESS_READ(files("read"), site -> new RandomAccessFile(site.oldFile(), "r").close()),
    RANDOM_ACCESS_WRITE(files("read,write"), site -> new RandomAccessFile(site.oldFile(), "rw").close()),
    FILE_LIST(files("read"), site -> site.folder().toFile().listFiles()),
    FILE_LENGTH(files("read"), site -> site.oldFile().length()),
    FILE_CREATE(files("write"), site -> site.freshFile().createNewFile()),
    FILE_DELETE(files("delete"), site -> site.oldFile().delete()),
    FILE_DELETE_ON_EXIT(files("delete"), site -> site.oldFile().deleteOnExit()),
    FILE_MKDIRS(files("write"), site -> site.freshFile().mkdirs()),
    FILE_RENAME(files("read,write"), site -> site.oldFile().renameTo(site.freshFile())),
    FILE_SET_EXECUTABLE(files("write"), site -> site.oldFile().setExecutable(true)),
    FILE_SET_MODIFIED(files("write"), site -> site.oldFile().setLastModified(1)),
    FILE_TEMPORARY(
            files("write"),
            site -> File.createTempFile("abc", null, site.folder().toFile())),
    FILE_URL(files("read"), site -> site.old().toUri().toURL().openStream().close()),
    READ_STRING(files("read"), site -> Files.readString(site.old())),
    WRITE_STRING(files("write"), site -> Files.writeString(site.fresh(), "text")),
    CHANNEL_APPEND(files("write"), site -> FileChannel.open(site.old(), APPEND).close()),
    CHANNEL_DELETE_ON_CLOSE(
            files("read,delete"),
            site -> FileChannel.open(site.old(), DELETE_ON_CLOSE).close()),
    ASYNCHRONOUS_CHANNEL(
            files("read,write"),
            site -> AsynchronousFileChannel.open(site.old(), READ, WRITE).close()),
    COPY(files("read,write"), site -> Files.copy(site.old(), site.fresh())),
    MOVE(files("read,write"), site -> Files.move(site.old(), site.fresh())),
    DELETE(files("delete"), site -> Files.delete(site.old())),
    CREATE_DIRECTORIES(files("write"), site -> Files.createDirectories(site.fresh())),
    TEMPORARY_FILE(files("write"), site -> Files.createTempFile(site.folder(), null, null)),
    TEMPORARY_FOLDER(files("write"), site -> Files.createTempDirectory(site.folder(), null)),
    SYMBOLIC_LINK(files("read,write"), site -> Files.createSymbolicLink(site.fresh(), Path.of("old"))),
    HARD_LINK(files("read,write"), site -> Files.createLink(site.fresh(), site.old())),
    SIZE(files("read"), site -> Files.size(site.old())),
    SAME_FILE(files("read"), site -> Files.isSameFile(site.old(), site.folder())),
    FILE_STORE(files("read"), site -> Files.getFileStore(site.old()).getUsableSpace()),
    NAMED_ATTRIBUTES(files("read"), site -> Files.readAttributes(site.old(), "unix:*", LinkOption.NOFOLLOW_LINKS)),
    SET_TIME(files("write"), site -> Files.setLastModifiedTime(site.old(), FileTime.fromMillis(1))),
    SET_MODE(
            files("write"),
            site -> Files.setPosixFilePermissions(site.old(), PosixFilePermissions.fromString("rw-------"))),
    SET_OWNER(files("write"), site -> Files.setOwner(site.old(), Files.getOwner(site.old()))),
    EXTENDED_ATTRIBUTE(files("write"), JdkCall::writeExtendedAttribute),
    WALK(files("read"), site -> Files.walk(site.folder()).close()),
    WATCH(files("read"), JdkCall::watch),
    SECURE_STREAM_OPEN(
            files("read,write"),
            site -> inSecureStream(
                    site,
                    stream ->
                            stream.newByteChannel(Path.of("old"), Set.of(WRITE)).close())),
    SECURE_STREAM_DELETE(
            files("read,delete"), site -> inSecureStream(site, stream -> stream.deleteFile(Path.of("old")))),
    SECURE_STREAM_MOVE(
            files("read,write"),
            site -> inSecureStream(site, stream -> stream.move(Path.of("old"), stream, Path.of("new")))),
    SECURE_STREAM_VIEW(
            files("read,write"),
            site -> inSecureStream(
                    site,
                    stream -> stream.getFileAttributeView(Path.of("old"), PosixFileAttributeView.class)
                            .setPermissions(Set.of()))),
    ZIP_FILE(files("read"), site -> new ZipFile(site.folder().resolve("a.zip").toFile()).close()),
    JAR_FILE(files("read"), site -> new JarFile(site.folder().resolve("a.zip").toFile()).close()),
    ZIP_FILE_SYSTEM(files("read"), JdkCall::openZipFileSystem),

    SOCKET(socket("localhost:${port}", "connect"), site -> new Socket("localhost", site.port()).close()),
    SOCKET_BY_NAME(
            socket("*.example.test:${port}", "connect"), site -> new Socket("feeds.example.test", site.port()).close()),
    SOCKET_BY_ADDRESS(
            socket("feeds.example.test:1024-", "connect"), site -> new Socket("127.0.0.1", site.port()).close()),
    SOCKET_CHANNEL(
            socket("127.0.0.1:${port}", "connect"),
            site -> SocketChannel.open(site.server()).close()),
    ASYNCHRONOUS_SOCKET(socket("localhost", "connect"), JdkCall::connectAsynchronously),
    SERVER_SOCKET(
            socket("localhost:0", "listen"), site -> new ServerSocket(0, 1, InetAddress.getLoopbackAddress()).close()),
    SERVER_CHANNEL(
            socket("localhost:1024-", "listen"),
            site -> ServerSocketChannel.open().bind(anyPort()).close()),
    ASYNCHRONOUS_SERVER(
            socket("*", "listen"),
            site -> AsynchronousServerSocketChannel.open().bind(anyPort()).close()),
    DATAGRAM_SOCKET(socket("localhost:${port}", "connect"), JdkCall::sendPacket),
    DATAGRAM_CHANNEL(socket("localhost:${port}", "connect"), JdkCall::connectDatagramChannel),
    UNIX_DOMAIN_SERVER(
            files("write"),
            site -> ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                    .bind(UnixDomainSocketAddress.of(site.fresh()))
                    .close()),
    UNIX_DOMAIN_CLIENT(
            files("write"),
            site -> SocketChannel.open(UnixDomainSocketAddress.of(site.folder().resolve("socket")))
                    .close()),
    LOOK_UP(socket("feeds.example.test", "resolve"), site -> InetAddress.getAllByName("feeds.example.test")),
    URL_CONNECTION(socket("feeds.example.test:${port}", "connect"), JdkCall::readUrl),
    HTTP_CLIENT(
            socket("feeds.example.test:${port}", "connect"),
            site -> HttpClient.newHttpClient()
                    .send(HttpRequest.newBuilder(site.page()).build(), BodyHandlers.ofString())),
    HTTP_CLIENT_ASYNCHRONOUS(
            socket("feeds.example.test:${port}", "connect"),
            site -> HttpClient.newHttpClient()
                    .sendAsync(HttpRequest.newBuilder(site.page()).build(), BodyHandlers.ofString())
                    .get()),

    PROCESS_BUILDER(
            "java.io.FilePermission \"/bin/sh\", \"execute\"",
            site -> new ProcessBuilder("/bin/sh", "-c", ":").start().waitFor()),
    RUNTIME_EXEC(
            "java.io.FilePermission \"<<ALL FILES>>\", \"read,execute\"",
            site -> Runtime.getRuntime().exec(new String[] {"true"}).waitFor()),
    GETENV(runtime("getenv.PA*"), site -> System.getenv("PATH").chars().close()),
    LOAD_LIBRARY(runtime("loadLibrary.absent"), JdkCall::loadAbsentLibrary),
    LOAD_BY_PATH(runtime("loadLibrary./*"), JdkCall::loadAbsentFile),
    UNSAFE_BY_FIELD(
            runtime("accessClassInPackage.sun.misc"),
            site -> Class.forName("sun.misc.Unsafe")
                    .getDeclaredField("theUnsafe")
                    .setAccessible(true)),
    UNSAFE_BY_CONSTRUCTOR(
            runtime("accessClassInPackage.sun.misc"),
            site -> Class.forName("sun.misc.Unsafe", true, null)
                    .getDeclaredConstructor()
                    .trySetAccessible()),
    UNSAFE_BY_LOOKUP(
            runtime("accessClassInPackage.*"),
            site -> MethodHandles.privateLookupIn(Class.forName("sun.misc.Unsafe"), MethodHandles.lookup())),
    FOREIGN_FUNCTION(runtime("enableNativeAccess"), JdkCall::linkForeignFunction),
    FOREIGN_MEMORY(runtime("enableNativeAccess"), JdkCall::resizeForeignMemory),
    SET_PROPERTY(
            "java.util.PropertyPermission \"weather.*\", \"write\"", site -> System.setProperty("weather.unit", "C")),
    CLEAR_PROPERTY(
            "java.util.PropertyPermission \"weather.unit\", \"read,write\"",
            site -> System.clearProperty("weather.unit"));

    private final String permission;
    final Action action;

    JdkCall(String permission, Action action) {
        this.permission = permission;
        this.action = action;
    }

    public boolean existsInThisJdk() {
        return !name().startsWith("FOREIGN_") || Runtime.version().feature() >= 24;
    }

    public String policyLine() {
        return "permission " + permission + ";";
    }

    private static String files(String actions) {
        return "java.io.FilePermission \"${folder}/-\", \"" + actions + "\"";
    }

    private static String socket(String target, String actions) {
        return "java.net.SocketPermission \"" + target + "\", \"" + actions + "\"";
    }

    private static String runtime(String name) {
        return "java.lang.RuntimePermission \"" + name + "\"";
    }

    private static InetSocketAddress anyPort() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    }

    private static void writeExtendedAttribute(Site site) throws IOException {
        try {
            Files.getFileAttributeView(site.old(), UserDefinedFileAttributeView.class)
                    .write("note", ByteBuffer.allocate(1));
        } catch (FileSystemException unsupported) {
            // Not every file system has such attributes, but the call got past the guard.
        }
    }

    private static void watch(Site site) throws IOException {
        try (WatchService watcher = FileSystems.getDefault().newWatchService()) {
            site.folder().register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
        }
    }

    private interface StreamAction {
        void run(SecureDirectoryStream<Path> stream) throws IOException;
    }

    private static void inSecureStream(Site site, StreamAction action) throws IOException {
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(site.folder())) {
            action.run((SecureDirectoryStream<Path>) stream);
        }
    }

    private static void openZipFileSystem(Site site) throws IOException {
        FileSystems.newFileSystem(site.folder().resolve("a.zip")).close();
    }

    private static void connectAsynchronously(Site site) throws Exception {
        try (AsynchronousSocketChannel channel = AsynchronousSocketChannel.open()) {
            channel.connect(site.server()).get();
        }
    }

    private static void sendPacket(Site site) throws IOException {
        try (DatagramSocket socket = new DatagramSocket(anyPort())) {
            socket.send(new DatagramPacket(new byte[1], 1, site.server()));
        }
    }

    private static void connectDatagramChannel(Site site) throws IOException {
        try (DatagramChannel channel = DatagramChannel.open()) {
            channel.connect(site.server()).disconnect();
        }
    }

    /** Reading to the end leaves the connection in the JVM's pool, where the next caller finds it. */
    private static void readUrl(Site site) throws IOException {
        try (var page = site.page().toURL().openStream()) {
            page.readAllBytes();
        }
    }

    private static void loadAbsentLibrary(Site site) {
        try {
            System.loadLibrary("absent");
        } catch (UnsatisfiedLinkError expected) {
            // The call got past the guard.
        }
    }

    private static void loadAbsentFile(Site site) {
        try {
            System.load(site.fresh().toString());
        } catch (UnsatisfiedLinkError expected) {
            // The call got past the guard.
        }
    }

    /** By reflection, as Java 17 has no such classes. The handle is never called. */
    private static void linkForeignFunction(Site site) throws ReflectiveOperationException {
        Class<?> linker = Class.forName("java.lang.foreign.Linker");
        Class<?> descriptor = Class.forName("java.lang.foreign.FunctionDescriptor");
        Object layouts = Array.newInstance(Class.forName("java.lang.foreign.MemoryLayout"), 0);
        Object options = Array.newInstance(Class.forName("java.lang.foreign.Linker$Option"), 0);
        linker.getMethod("downcallHandle", descriptor, options.getClass())
                .invoke(
                        linker.getMethod("nativeLinker").invoke(null),
                        descriptor.getMethod("ofVoid", layouts.getClass()).invoke(null, layouts),
                        options);
    }

    private static void resizeForeignMemory(Site site) throws ReflectiveOperationException {
        Class<?> segment = Class.forName("java.lang.foreign.MemorySegment");
        segment.getMethod("reinterpret", long.class)
                .invoke(segment.getField("NULL").get(null), 0L);
    }
}
