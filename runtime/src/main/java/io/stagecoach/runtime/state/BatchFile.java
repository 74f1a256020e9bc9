package io.stagecoach.runtime.state;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Spool;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.zip.CRC32C;

/** A file of batches, each behind its length and checksum; for one thread. */
public final class BatchFile implements Spool {
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final Path path;
    private final FileChannel channel;
    private long length;

    private BatchFile(Path path, StandardOpenOption... options) {
        this.path = path;
        try {
            channel = FileChannel.open(path, options);
            length = channel.size();
        } catch (IOException e) {
            throw PrivateFiles.failure(path, e);
        }
    }

    /** An empty file that is gone once it is closed or the process ends. */
    public static BatchFile temporary(Path path) {
        return new BatchFile(path, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    }

    /** An empty file that stays. */
    public static BatchFile create(Path path) {
        return new BatchFile(path, CREATE, TRUNCATE_EXISTING, READ, WRITE);
    }

    public static BatchFile open(Path path) {
        return new BatchFile(path, READ);
    }

    @Override
    public void add(Batch batch) {
        try {
            ByteSink frame = new ByteSink((int) Math.min(batch.byteSize() + 1024, Batch.FULL_BYTES * 2L));
            BatchFormat.write(batch, frame);
            ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES)
                    .putInt(frame.written().remaining())
                    .putInt(checksum(frame.written()))
                    .flip();
            for (ByteBuffer part : List.of(header, frame.written())) {
                while (part.hasRemaining()) {
                    length += channel.write(part, length);
                }
            }
        } catch (IOException e) {
            throw PrivateFiles.failure(path, e);
        }
    }

    /** Makes the batches, and the file's name, survive a power cut. */
    public void sync() {
        try {
            channel.force(true);
            PrivateFiles.syncFolderOf(path);
        } catch (IOException e) {
            throw PrivateFiles.failure(path, e);
        }
    }

    @Override
    public Iterator<Batch> iterator() {
        long end = length;
        return new Iterator<>() {
            private long position;

            @Override
            public boolean hasNext() {
                return position < end;
            }

            @Override
            public Batch next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                try {
                    ByteBuffer header = ByteBuffer.wrap(take(HEADER_BYTES));
                    byte[] frame = take(header.getInt());
                    if (header.getInt() != checksum(ByteBuffer.wrap(frame))) {
                        throw new IOException("it is damaged");
                    }
                    return BatchFormat.read(ByteBuffer.wrap(frame), Long.MAX_VALUE);
                } catch (IllegalArgumentException e) {
                    throw PrivateFiles.failure(path, new IOException(e.getMessage(), e));
                } catch (IOException e) {
                    throw PrivateFiles.failure(path, e);
                }
            }

            private byte[] take(int count) throws IOException {
                if (count < 0 || count > end - position) {
                    throw new IOException("it is cut short");
                }
                byte[] bytes = new byte[count];
                new DataInputStream(Channels.newInputStream(channel.position(position))).readFully(bytes);
                position += count;
                return bytes;
            }
        };
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw PrivateFiles.failure(path, e);
        }
    }
}
