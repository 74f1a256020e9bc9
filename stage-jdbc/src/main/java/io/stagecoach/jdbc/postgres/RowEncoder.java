package io.stagecoach.jdbc.postgres;

/** Writes the rows of one batch in a format of COPY. */
interface RowEncoder {
    void encode(int row, CopyBuffer out);
}
