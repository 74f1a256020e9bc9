package io.stagecoach.server.libraries;

import java.nio.file.Path;

/** Follows some files, and tells when they have changed and then been left alone. */
final class Settling {
    private final int looks;
    private final Path[] roots;
    private Stamp seen = Stamp.ABSENT;
    private Stamp taken = Stamp.ABSENT;
    private int calm;

    /** @param looks how many in a row must find no change */
    Settling(int looks, Path... roots) {
        this.looks = looks;
        this.roots = roots;
    }

    /** Looks once more, and says so once for each change. */
    boolean hasSettled(boolean atOnce) {
        Stamp now = Stamp.of(roots);
        calm = now.equals(seen) ? Math.min(looks, calm + 1) : 0;
        seen = now;
        if (now.equals(taken) || (calm < looks && !atOnce)) {
            return false;
        }
        taken = now;
        return true;
    }

    /** What they looked like when they last settled. */
    Stamp taken() {
        return taken;
    }

    boolean isGone() {
        return seen.equals(Stamp.ABSENT) && taken.equals(Stamp.ABSENT);
    }

    boolean isUnchanged() {
        return Stamp.of(roots).equals(taken);
    }
}
