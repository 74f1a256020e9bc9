package io.stagecoach.assembly;

/** What can befall a run. The commits meant are those of transactions that hold rows. */
enum Fault {
    /** kill -9 at a random moment while rows flow. */
    KILL,
    /** kill -9 while the run connects, recovers from the fault before, or starts to load. */
    KILL_IN_RECOVERY,
    /** kill -9 when the server has committed, before the run hears of it. */
    KILL_AFTER_COMMIT,
    /** kill -9 with a COMMIT on its way, which arrives when the next process is recovering. */
    KILL_BEFORE_LATE_COMMIT,
    /** Every connection is dropped at a random moment while rows flow. */
    DROPPED_CONNECTIONS,
    /** The connection is dropped, and a COMMIT with it. */
    LOST_COMMIT,
    /** The server commits, and the connection is dropped in place of its reply. */
    LOST_REPLY,
    /** The connection is dropped with a COMMIT on its way, which arrives when the run is recovering. */
    LATE_COMMIT,
    SERVER_RESTART,
    SERVER_CRASH
}
