package io.stagecoach.testservers;

/** How a server goes down. */
public enum Shutdown {
    /** It ends its sessions and saves its state. */
    CLEAN,
    /** It saves nothing, and has to recover from its log. */
    CRASH
}
