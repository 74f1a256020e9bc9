package io.stagecoach.formats;

import io.stagecoach.api.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Turns batches into UTF-8; for one thread. A document is an {@link #opening}, the rows and a {@link #closing}. The
 * parts are apart so that rows can be added to a document that exists.
 */
public interface BatchWriter {
    /** Writes the rows, and keeps nothing back. Those of later calls follow on from them. */
    void write(Batch batch, OutputStream out) throws IOException;

    /** Each row by itself, as {@link #write} would spell it. */
    List<byte[]> writeEach(Batch batch) throws IOException;

    /** Makes the next rows follow on from nothing. */
    default void restart() {}

    /** What comes before the first row. */
    byte[] opening() throws IOException;

    /** What joins the rows that a document has to those written after a {@link #restart}. */
    default byte[] joint() {
        return new byte[0];
    }

    /** What ends a document. */
    default byte[] closing(boolean hasRows) {
        return new byte[0];
    }
}
