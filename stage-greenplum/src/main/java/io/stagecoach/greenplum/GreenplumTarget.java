package io.stagecoach.greenplum;

import io.stagecoach.api.Context;
import io.stagecoach.api.Stage;
import io.stagecoach.jdbc.writing.JdbcTarget;
import io.stagecoach.jdbc.writing.TargetConfig;

/** Loads rows into a table of Greenplum or PostgreSQL, by COPY or by gpfdist. */
@Stage(name = "greenplum-target")
public final class GreenplumTarget extends JdbcTarget {
    public GreenplumTarget(TargetConfig config, Context context) {
        super(config, context);
    }
}
