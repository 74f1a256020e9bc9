package io.stagecoach.stage.file;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a document straight to a stream, one part a commit. */
final class StreamSink implements Sink {
    private final Document document;
    private final OutputStream stream;
    private @Nullable OutputStream part;
    private boolean hasRows;

    /** @param hasRows whether the stream holds the document's opening and some rows */
    StreamSink(Document document, OutputStream stream, boolean hasRows) {
        this.document = document;
        this.stream = stream;
        this.hasRows = hasRows;
    }

    @Override
    public void write(Batch batch) throws IOException {
        Batch fitted = document.fit(batch);
        if (part == null) {
            part = document.wrapping().part(stream, !hasRows);
            part.write(hasRows ? document.writer().joint() : document.opening());
            document.writer().restart();
            hasRows = true;
        }
        document.writer().write(fitted, part);
        part.flush();
    }

    @Override
    public void commit(Checkpoint checkpoint) throws IOException {
        if (checkpoint.last() && !hasRows) {
            part = document.wrapping().part(stream, true);
            part.write(document.opening());
        }
        if (part != null) {
            part.close();
            part = null;
        }
        if (checkpoint.last()) {
            stream.write(document.wrapping().wrap(document.writer().closing(hasRows)));
        }
        stream.flush();
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
