package io.stagecoach.security;

import java.util.concurrent.Callable;

/** A stage of a library in one run. It may be used by many threads at once. */
public final class Subject {
    private final Owners owners;
    private final Identity identity;

    Subject(Owners owners, Identity identity) {
        this.owners = owners;
        this.identity = identity;
    }

    /**
     * Runs work as this subject, whoever called. Threads that the work creates keep the subject for life. The cost is
     * one thread-local look-up.
     */
    public <T> T call(Callable<T> work) throws Exception {
        return owners.scope().call(identity, work);
    }
}
