package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.Schema;
import java.sql.SQLException;

/** Streams the rows of one query. Closing its session ends it. */
public interface RowReader {
    /** The fields of the rows. They differ from what was described only if the server now says otherwise. */
    Schema schema();

    /**
     * Adds rows until the batch is full.
     *
     * @return false once the server has confirmed that there are no more
     */
    boolean fill(BatchBuilder batch, int batchSize) throws SQLException;
}
