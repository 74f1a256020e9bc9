package io.stagecoach.runtime.state;

import io.stagecoach.api.StageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** One pipeline's part of the state folder, held by one run at a time: its ledger, and its journal of rows. */
public final class PipelineState implements AutoCloseable {
    private final Path folder;
    private final FileChannel lock;
    private final Ledger ledger;

    private PipelineState(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
        this.ledger = new Ledger(folder.resolve("ledger.json"));
    }

    /** Opens the part with this key. The lock ends with the process, however that ends. */
    public static PipelineState lock(Path stateFolder, String key) {
        Path folder = PrivateFiles.folder(stateFolder.resolve("pipelines").resolve(key));
        Path file = folder.resolve("lock");
        try {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            try {
                if (channel.tryLock() == null) {
                    throw alreadyRunning();
                }
                return new PipelineState(folder, channel);
            } catch (IOException | RuntimeException e) {
                channel.close();
                throw e;
            }
        } catch (IOException e) {
            throw PrivateFiles.failure(file, e);
        }
    }

    /** The failure of a second run. A process must keep its own runs apart, since it holds file locks as a whole. */
    public static StageException alreadyRunning() {
        return new StageException(
                "already-running", "this pipeline is already running with the same parameters and target");
    }

    public Ledger ledger() {
        return ledger;
    }

    /** Where the rows that a writer is to commit under a sequence number are kept until it has. */
    public Path journal(long sequence, String writer) {
        return PrivateFiles.folder(folder.resolve("journal")).resolve(sequence + "-" + writer);
    }

    public void clearJournal() {
        PrivateFiles.delete(folder.resolve("journal"));
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw PrivateFiles.failure(folder, e);
        }
    }
}
