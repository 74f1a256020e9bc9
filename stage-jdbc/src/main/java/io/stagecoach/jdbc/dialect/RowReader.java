package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Batch;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Streams the rows of one query. Closing its session ends it. */
public interface RowReader {
    /**
     * The next rows, at least one; null once the server has confirmed that there are no more. Their fields differ from
     * what was described only if the server now says otherwise.
     */
    @Nullable
    Batch read(int batchSize) throws SQLException;
}
