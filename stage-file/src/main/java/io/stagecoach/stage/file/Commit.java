package io.stagecoach.stage.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.StageException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/**
 * A checkpoint, and the bytes that were committed with it.
 *
 * @param start where those bytes start
 * @param end where they end, which was the file's length
 * @param anchor the {@link Bytes#anchor} at the start
 * @param checksum of the bytes from start to end
 * @param replaced what the file had from the start on
 * @param header the CSV's columns
 */
@SuppressWarnings("ArrayRecordComponent")
record Commit(
        Checkpoint checkpoint,
        Step step,
        long start,
        long end,
        long anchor,
        long checksum,
        byte[] replaced,
        List<String> header) {
    private static final int VERSION = 1;

    /** What the commit does. */
    enum Step {
        NOTHING,
        /** Leaves the rows in the temporary file. */
        STAGED,
        /** Puts the temporary file in the destination's place. */
        RENAMED,
        /** Makes the temporary file the destination, which does not exist. */
        CREATED,
        /** Adds the temporary file's bytes to the destination. */
        APPENDED
    }

    static Commit ofNothing(Checkpoint checkpoint, List<String> header) {
        return new Commit(checkpoint, Step.NOTHING, 0, 0, 0, 0, new byte[0], header);
    }

    /** A commit that adds nothing to this one, and so still knows how the file ends. */
    Commit carriedTo(Checkpoint next) {
        return new Commit(next, Step.NOTHING, start, end, anchor, checksum, replaced, header);
    }

    /** A file that only we have written is known by its length and its end. */
    static Commit ofWhole(Checkpoint checkpoint, Step step, FileChannel file, List<String> header) throws IOException {
        long size = file.size();
        return new Commit(checkpoint, step, size, size, Bytes.anchor(file, size), 0, new byte[0], header);
    }

    static Commit ofAddition(Checkpoint checkpoint, Ending ending, FileChannel addition, List<String> header)
            throws IOException {
        long size = addition.size();
        return new Commit(
                checkpoint,
                Step.APPENDED,
                ending.start(),
                ending.start() + size,
                ending.anchor(),
                Bytes.checksum(addition, 0, size),
                ending.replaced(),
                header);
    }

    /** Whether the file has this commit's bytes, whatever follows them. */
    boolean isIn(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, READ)) {
            return channel.size() >= end && follows(channel) && Bytes.checksum(channel, start, end) == checksum;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** Whether the file has what this commit's bytes come after. */
    boolean follows(FileChannel file) throws IOException {
        return file.size() >= start && Bytes.anchor(file, start) == anchor;
    }

    byte[] encode() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(VERSION);
        out.writeLong(checkpoint.sequence());
        out.writeBoolean(checkpoint.last());
        writeBytes(out, checkpoint.bytes());
        out.writeUTF(step.name());
        for (long number : new long[] {start, end, anchor, checksum}) {
            out.writeLong(number);
        }
        writeBytes(out, replaced);
        out.writeInt(header.size());
        for (String name : header) {
            writeBytes(out, name.getBytes(UTF_8));
        }
        out.writeLong(sum(bytes.toByteArray(), bytes.size()));
        return bytes.toByteArray();
    }

    static Commit read(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int length = bytes.length - Long.BYTES;
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        if (length < 0 || in.readInt() != VERSION || ByteBuffer.wrap(bytes).getLong(length) != sum(bytes, length)) {
            throw new StageException(
                    "bad-state", "the checkpoint " + file + " is damaged, or from a newer version of Stagecoach.");
        }
        return new Commit(
                new Checkpoint(in.readLong(), in.readBoolean(), readBytes(in)),
                Step.valueOf(in.readUTF()),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                readBytes(in),
                readNames(in));
    }

    private static List<String> readNames(DataInputStream in) throws IOException {
        List<String> names = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            names.add(new String(readBytes(in), UTF_8));
        }
        return names;
    }

    private static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }

    private static long sum(byte[] bytes, int length) {
        CRC32 sum = new CRC32();
        sum.update(bytes, 0, length);
        return sum.getValue();
    }
}
