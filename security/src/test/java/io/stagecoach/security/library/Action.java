package io.stagecoach.security.library;

/** Something that a library does. */
interface Action {
    void run(Site site) throws Exception;
}
