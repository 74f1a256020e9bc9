package io.stagecoach.testkit;

import io.stagecoach.api.Batch;
import org.jspecify.annotations.Nullable;

/** Stands between the runtime and a stage, to record its calls or to make them fail. Several threads may call it. */
interface Watcher {
    Watcher NONE = Call::proceed;

    /** Takes each call to the tested stage and to those that feed it, and returns what the runtime is to get. */
    @Nullable
    Object around(Call call) throws Exception;

    /** Sees the tested stage's rows, on the thread of the call that emitted them and before that thread's next call. */
    default void emitted(String output, Batch batch) {}
}
