package io.stagecoach.greenplum;

import io.stagecoach.api.Context;
import io.stagecoach.api.Stage;
import io.stagecoach.jdbc.JdbcTarget;

/** Loads rows into a table of Greenplum or PostgreSQL, by COPY or by gpfdist. */
@Stage(name = "greenplum-target")
public final class GreenplumTarget extends JdbcTarget {
    public GreenplumTarget(Config config, Context context) {
        super(config, context);
    }
}
