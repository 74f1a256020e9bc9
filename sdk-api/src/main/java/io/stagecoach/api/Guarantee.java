package io.stagecoach.api;

/** What a target promises when a run fails or its process dies. */
public enum Guarantee {
    /** Rows since the last commit may be written again. {@link Batch#key} lets the receiver notice. */
    AT_LEAST_ONCE,
    /** Rows since the last commit may be written again, which changes nothing. */
    IDEMPOTENT,
    /**
     * A commit is all or nothing, and the runtime keeps the checkpoint. A commit whose outcome was lost stops the next
     * run.
     */
    ATOMIC,
    /** A commit is all or nothing and includes its checkpoint, which {@link Target#recover} returns. */
    EXACTLY_ONCE
}
