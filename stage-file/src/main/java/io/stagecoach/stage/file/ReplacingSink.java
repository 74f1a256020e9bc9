package io.stagecoach.stage.file;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.StageException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.StandardCopyOption;

/** Writes a temporary file, which takes the destination's place at the last commit. */
final class ReplacingSink implements Sink {
    private final Document document;
    private final Journal journal;
    private final FileChannel channel;
    private final StreamSink stream;

    /** Whether a commit counts on the temporary file. */
    private boolean needed;

    ReplacingSink(Document document, Journal journal, boolean resumed) throws IOException {
        this.document = document;
        this.journal = journal;
        long length = resumed ? resume() : 0;
        channel = resumed ? FileChannel.open(journal.temporary(), READ, WRITE) : journal.newTemporary();
        channel.truncate(length).position(length);
        stream = new StreamSink(document, Channels.newOutputStream(channel), length > 0);
        needed = resumed;
    }

    private long resume() throws IOException {
        Commit last = journal.last();
        if (last == null || last.step() != Commit.Step.STAGED || !last.isIn(journal.temporary())) {
            throw new StageException(
                    "partial-file-lost",
                    "the rows that were committed for " + document.path() + " are no longer in " + journal.temporary()
                            + ". Run with --restart.");
        }
        if (last.end() > 0) {
            document.useHeader(last.header());
        }
        return last.end();
    }

    @Override
    public void write(Batch batch) throws IOException {
        stream.write(batch);
    }

    @Override
    public void commit(Checkpoint checkpoint) throws IOException {
        Commit commit;
        try {
            stream.commit(checkpoint);
            channel.force(true);
            Commit.Step step = checkpoint.last() ? Commit.Step.RENAMED : Commit.Step.STAGED;
            commit = Commit.ofWhole(checkpoint, step, channel, document.header());
        } catch (IOException e) {
            throw FileFailures.writing(document.path(), e);
        }
        if (checkpoint.last()) {
            channel.close();
            journal.rename(commit, StandardCopyOption.ATOMIC_MOVE);
        } else {
            needed = true;
            journal.record(commit);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
        if (!needed) {
            journal.dropTemporary();
        }
    }
}
