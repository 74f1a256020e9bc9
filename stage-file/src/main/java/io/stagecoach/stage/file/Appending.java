package io.stagecoach.stage.file;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.util.Arrays;

/** Adds a commit's bytes to a file, or takes back those that were added and no others. */
record Appending(Commit commit, FileChannel file, FileChannel addition) {
    /** Keeps other runs out until the file is closed; or returns false if one in this process is at work on it. */
    boolean lock() throws IOException {
        try {
            return file.lock().isValid();
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }

    /** Whether the file ends as it did when the commit was prepared. */
    boolean isUntouched() throws IOException {
        return commit.follows(file) && Arrays.equals(rest(0), commit.replaced());
    }

    void write() throws IOException {
        Channels.newInputStream(addition).transferTo(Channels.newOutputStream(file.position(commit.start())));
        file.force(true);
    }

    /** Leaves the file with none of the commit's bytes; or returns false if they can't be told from someone else's. */
    boolean undo() throws IOException {
        if (!commit.follows(file)) {
            return false;
        }
        long written = Bytes.commonLength(file, commit.start(), addition);
        byte[] replaced = commit.replaced();
        byte[] rest = rest(written);
        int kept = (int) Math.min(written, replaced.length);
        if (!Arrays.equals(rest, 0, rest.length, replaced, kept, Math.min(kept + rest.length, replaced.length))) {
            return written == 0 && replaced.length == 0;
        }
        Channels.newOutputStream(file.truncate(commit.start()).position(commit.start()))
                .write(replaced);
        file.force(true);
        return true;
    }

    /** What follows some of the commit's bytes, as far as is needed to tell it from what they replace. */
    private byte[] rest(long written) throws IOException {
        long from = commit.start() + written;
        return Bytes.read(file, from, from + commit.replaced().length + 1);
    }
}
