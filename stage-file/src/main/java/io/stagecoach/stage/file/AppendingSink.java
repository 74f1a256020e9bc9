package io.stagecoach.stage.file;

import static java.nio.file.StandardOpenOption.APPEND;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.StageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Adds rows to the end of the destination at each commit. They wait in a scratch file until then, since only then is it
 * known what they follow: the file may have been rotated, or added to by someone else.
 */
final class AppendingSink implements Sink {
    private static final int ATTEMPTS = 20;

    private final Document document;
    private final Journal journal;
    private final Path waiting;
    private final OutputStream rows;
    private boolean hasRows;

    AppendingSink(Document document, Journal journal, Path scratchFolder) throws IOException {
        this.document = document;
        this.journal = journal;
        Commit last = journal.last();
        List<String> header = Ending.header(document, journal.file());
        if (!header.isEmpty()) {
            document.useHeader(header);
        } else if (last != null
                && !document.syntax().header()
                && document.header().isEmpty()
                && Files.exists(journal.file())) {
            document.useHeader(last.header());
        }
        waiting = scratchFolder.resolve(journal.temporary().getFileName());
        rows = Files.newOutputStream(Files.write(waiting, new byte[0]), APPEND);
    }

    @Override
    public void write(Batch batch) throws IOException {
        Batch fitted = document.fit(batch);
        document.writer().write(fitted, rows);
        hasRows = true;
    }

    @Override
    public void commit(Checkpoint checkpoint) throws IOException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            if (tryCommit(checkpoint)) {
                // The file is opened to append, so the next rows go to its start.
                Files.write(waiting, new byte[0]);
                document.writer().restart();
                hasRows = false;
                return;
            }
        }
        throw new StageException("file-busy", document.path() + " is being written by something else all the time.");
    }

    /** Returns false, having done nothing, if someone else changed the file meanwhile. */
    private boolean tryCommit(Checkpoint checkpoint) throws IOException {
        Path file = journal.file();
        boolean exists = Files.exists(file);
        if (exists && !hasRows && Files.size(file) > 0) {
            Commit last = journal.last();
            journal.record(last == null ? Commit.ofNothing(checkpoint, document.header()) : last.carriedTo(checkpoint));
            return true;
        }
        Commit commit;
        try (FileChannel addition = journal.newTemporary()) {
            Ending ending = Ending.of(document, file, journal.last());
            stage(ending, Channels.newOutputStream(addition));
            addition.force(true);
            commit = exists
                    ? Commit.ofAddition(checkpoint, ending, addition, document.header())
                    : Commit.ofWhole(checkpoint, Commit.Step.CREATED, addition, document.header());
            if (!exists && ending.start() > 0) {
                return false;
            }
        } catch (IOException e) {
            throw FileFailures.writing(document.path(), e);
        }
        return exists ? journal.append(commit) : journal.rename(commit);
    }

    private void stage(Ending ending, OutputStream addition) throws IOException {
        Wrapping wrapping = document.wrapping();
        try (OutputStream part = wrapping.part(addition, ending.start() == 0)) {
            part.write(ending.joint());
            Files.copy(waiting, part);
        }
        addition.write(wrapping.wrap(document.writer().closing(hasRows)));
    }

    @Override
    public void close() throws IOException {
        rows.close();
        Files.deleteIfExists(waiting);
        journal.dropTemporary();
    }
}
