package io.stagecoach.stage.transform.flow;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Target;

/** Counts rows and drops them. */
@Stage(name = "discard")
public final class Discard implements Target {
    @Override
    public void write(Batch batch) {}
}
