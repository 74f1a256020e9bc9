package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;

/** How a style of script meets rows; one for each instance. */
interface Dialect {
    /** Called once the {@code init} script has run, before any state is restored. */
    void started();

    void process(Batch batch, BatchMaker out);

    /** Whether a global variable may carry something from one run of the script to the next. */
    boolean carriesState(String name);
}
