package io.stagecoach.security;

import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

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

    /**
     * Marks the stage as running until {@link #end}. Meanwhile its grants also hold for work of its library whose stage
     * can't be told, such as a task on the common pool.
     *
     * @param audit whether to let through the calls without a grant that can neither destroy a file nor leave the guard
     */
    public void begin(boolean audit) {
        identity.lacks().audit = audit;
        owners.begin(identity);
    }

    /** Gives the listener, until {@link #end}, the policy line that each denied call lacked. It runs inside the check. */
    public void onDenial(Consumer<String> listener) {
        identity.lacks().onDenial = listener;
    }

    /** Takes the stage's own grants from the threads that it leaves behind. */
    public void end() {
        owners.end(identity);
        identity.end();
        onDenial(line -> {});
    }

    /** How often a call has lacked a grant. Libraries hide many a denial behind a failure of their own. */
    public long denials() {
        return identity.lacks().count();
    }

    /** The message of the latest denial, or empty text. */
    public String latestDenial() {
        return identity.lacks().latest();
    }

    /** The grants that calls have lacked, as a message that ends in a block for the policy file. */
    public Optional<String> lackingGrants() {
        return identity.lacks().describe(identity);
    }
}
