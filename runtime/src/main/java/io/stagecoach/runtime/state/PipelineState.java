package io.stagecoach.runtime.state;

import io.stagecoach.api.StageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** One pipeline's part of the state folder, held by one run at a time: its ledger, and its journal of rows. */
public final class PipelineState implements AutoCloseable {
    private final StateFolder folder;
    private final Set<String> held;
    private final FileChannel lock;
    private final Ledger ledger;

    private PipelineState(StateFolder folder, Set<String> held, FileChannel lock) {
        this.folder = folder;
        this.held = held;
        this.lock = lock;
        this.ledger = folder.readLedger();
    }

    /**
     * Takes a part. The lock ends with the process, however that ends.
     *
     * @param held the parts that this process has, which must keep its own runs apart since it holds locks as a whole
     */
    public static PipelineState lock(StateFolder folder, Set<String> held) {
        if (!held.add(folder.path().toString())) {
            throw alreadyRunning();
        }
        try {
            return lockFile(folder, held);
        } catch (RuntimeException e) {
            held.remove(folder.path().toString());
            throw e;
        }
    }

    private static PipelineState lockFile(StateFolder folder, Set<String> held) {
        Path file = PrivateFiles.folder(folder.path()).resolve("lock");
        try {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            try {
                if (channel.tryLock() == null) {
                    throw alreadyRunning();
                }
                return new PipelineState(folder, held, channel);
            } catch (IOException | RuntimeException e) {
                channel.close();
                throw e;
            }
        } catch (IOException e) {
            throw PrivateFiles.failure(file, e);
        }
    }

    private static StageException alreadyRunning() {
        return new StageException(
                "already-running", "this pipeline is already running with the same parameters and target");
    }

    public StateFolder folder() {
        return folder;
    }

    public Ledger ledger() {
        return ledger;
    }

    public Journal newJournal(long sequence, String writer) {
        PrivateFiles.folder(folder.journals());
        return Journal.create(folder.journal(sequence, writer));
    }

    public void clearJournal() {
        PrivateFiles.delete(folder.journals());
    }

    /** Remembers that a neighbour's address leads to another place. */
    public void setApartFrom(StateFolder neighbour) {
        ledger.setApartFrom(neighbour.address());
    }

    /** Moves the state of a neighbour here, since its address leads to the same place. It is safe to repeat. */
    public void takeOver(StateFolder neighbour) {
        try (PipelineState other = lock(neighbour, held)) {
            if (Files.exists(neighbour.journals())) {
                clearJournal();
                Files.move(neighbour.journals(), folder.journals());
            }
            ledger.takeOver(other.ledger);
            Files.deleteIfExists(neighbour.ledgerFile());
        } catch (IOException e) {
            throw PrivateFiles.failure(neighbour.path(), e);
        }
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw PrivateFiles.failure(folder.path(), e);
        } finally {
            held.remove(folder.path().toString());
        }
    }
}
