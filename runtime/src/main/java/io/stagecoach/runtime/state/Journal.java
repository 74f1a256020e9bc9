package io.stagecoach.runtime.state;

import io.stagecoach.api.Batch;
import java.nio.file.Path;
import java.util.function.BiConsumer;

/** The batches that a group of writers is to commit, each with the name of its writer in front of its key. */
public final class Journal implements AutoCloseable {
    private static final char END_OF_NAME = '\n';

    private final BatchFile file;

    private Journal(BatchFile file) {
        this.file = file;
    }

    public static Journal create(Path path) {
        return new Journal(BatchFile.create(path));
    }

    public static Journal open(Path path) {
        return new Journal(BatchFile.open(path));
    }

    public void add(String writer, Batch batch) {
        file.add(batch.withKey(writer + END_OF_NAME + batch.key()));
    }

    /** Makes the batches survive a power cut. */
    public void sync() {
        file.sync();
    }

    /** Hands over each writer's name and batch, in the order in which they were added. */
    public void forEach(BiConsumer<String, Batch> receiver) {
        for (Batch batch : file) {
            int end = batch.key().lastIndexOf(END_OF_NAME);
            receiver.accept(
                    batch.key().substring(0, end), batch.withKey(batch.key().substring(end + 1)));
        }
    }

    @Override
    public void close() {
        file.close();
    }
}
