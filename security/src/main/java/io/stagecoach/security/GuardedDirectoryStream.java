package io.stagecoach.security;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.util.Iterator;
import java.util.Set;

/** Checks the operations of a secure directory stream, which reach files without passing the file system provider. */
final class GuardedDirectoryStream implements SecureDirectoryStream<Path> {
    private final SecureDirectoryStream<Path> stream;
    private final Path folder;
    private final Dispatcher dispatcher;

    private GuardedDirectoryStream(SecureDirectoryStream<Path> stream, Path folder, Dispatcher dispatcher) {
        this.stream = stream;
        this.folder = folder;
        this.dispatcher = dispatcher;
    }

    static DirectoryStream<Path> of(DirectoryStream<Path> stream, Path folder, Dispatcher dispatcher) {
        return stream instanceof SecureDirectoryStream<Path> secure
                ? new GuardedDirectoryStream(secure, folder, dispatcher)
                : stream;
    }

    @Override
    public SecureDirectoryStream<Path> newDirectoryStream(Path path, LinkOption... options) throws IOException {
        check(Check.READ, path, path);
        return new GuardedDirectoryStream(stream.newDirectoryStream(path, options), folder.resolve(path), dispatcher);
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        check(Check.OPEN_CHANNEL, path, options);
        return stream.newByteChannel(path, options, attributes);
    }

    @Override
    public void deleteFile(Path path) throws IOException {
        check(Check.DELETE, path, path);
        stream.deleteFile(path);
    }

    @Override
    public void deleteDirectory(Path path) throws IOException {
        check(Check.DELETE, path, path);
        stream.deleteDirectory(path);
    }

    @Override
    public void move(Path source, SecureDirectoryStream<Path> targetFolder, Path target) throws IOException {
        if (!(targetFolder instanceof GuardedDirectoryStream other)) {
            throw new ProviderMismatchException();
        }
        check(Check.MOVE, source, other.folder.resolve(target));
        stream.move(source, other.stream, target);
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Class<V> type) {
        return Files.getFileAttributeView(folder, type);
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        return Files.getFileAttributeView(folder.resolve(path), type, options);
    }

    @Override
    public Iterator<Path> iterator() {
        return stream.iterator();
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }

    @SuppressWarnings("ReturnValueIgnored") // These checks throw, and replace nothing.
    private void check(Check check, Path path, Object second) {
        dispatcher.to(check).apply(folder.resolve(path), second);
    }
}
