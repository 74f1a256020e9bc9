package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Conversion;
import java.io.Closeable;
import java.sql.SQLException;

/** A way for one session's rows to reach their tables, in place of its dialect's {@link Dialect#sink}. */
public interface BulkPath extends Closeable {
    /** Fails if the options or the role don't allow it. It changes nothing. */
    void check() throws SQLException;

    /** @param retrying whether the run has come back from an outage, so that what can't be reached may come back too */
    void open(boolean retrying) throws SQLException;

    RowSink sink(Table table, Conversion conversion) throws SQLException;
}
