package io.stagecoach.greenplum;

import io.stagecoach.api.Context;
import io.stagecoach.api.Stage;
import io.stagecoach.jdbc.source.JdbcSource;
import io.stagecoach.jdbc.source.SourceConfig;

/** Reads a table or a query from Greenplum or PostgreSQL, by binary COPY or straight from the segments. */
@Stage(name = "greenplum-source")
public final class GreenplumSource extends JdbcSource {
    public GreenplumSource(SourceConfig config, Context context) {
        super(config, context);
    }
}
