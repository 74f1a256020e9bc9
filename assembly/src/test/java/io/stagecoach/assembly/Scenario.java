package io.stagecoach.assembly;

/** A kind of run that faults strike. Each loads a table without a key, and its error rows go to a second target. */
enum Scenario {
    COMMITS_WITH_ERRORS_TO_A_FILE,
    COMMITS_WITH_ERRORS_TO_A_TABLE,
    /** A finite run, which commits once. */
    ALL_OR_NOTHING,
    /** Commits as it goes, and can't have a checkpoint table. */
    ROLE_WITH_ONLY_ITS_TABLE,
    /** Two runs over a table that grows between them. */
    INCREMENTAL,
    /** Inserts, updates and deletes, mixed. */
    CHANGES;

    /** Whether the state folder holds the checkpoint, so that a commit in doubt must stop the run to ask. */
    boolean asks() {
        return this == ALL_OR_NOTHING || this == ROLE_WITH_ONLY_ITS_TABLE;
    }
}
