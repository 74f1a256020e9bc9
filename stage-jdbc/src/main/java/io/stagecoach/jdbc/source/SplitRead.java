package io.stagecoach.jdbc.source;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Offset;
import java.sql.SQLException;

/** The reading of one split, on its lane. */
interface SplitRead {
    /** As {@link io.stagecoach.api.Source#produce}. */
    Offset produce(Offset offset, int batchSize, BatchMaker out) throws SQLException;
}
