package io.stagecoach.runtime.engine;

import io.stagecoach.api.Lifecycle;

/** Lets a host stand between the runtime and each instance of a stage, as the testkit does. */
@FunctionalInterface
public interface Interceptor {
    Interceptor NONE = new Interceptor() {
        @Override
        public Lifecycle intercept(String stage, Lifecycle instance) {
            return instance;
        }
    };

    /**
     * Returns what the runtime is to call, under the stage's permissions, in place of a new instance.
     *
     * @param stage the stage's id
     */
    Lifecycle intercept(String stage, Lifecycle instance);
}
