package io.stagecoach.stage.file;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Target;
import java.io.Closeable;
import java.io.IOException;

/** Where a writer's rows go. The methods are those of {@link Target}. */
interface Sink extends Closeable {
    void write(Batch batch) throws IOException;

    /** Throws {@link StageException} if nothing was committed. */
    void commit(Checkpoint checkpoint) throws IOException;
}
