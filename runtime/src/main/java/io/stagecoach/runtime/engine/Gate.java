package io.stagecoach.runtime.engine;

/**
 * Lets a commit find a moment at which every row that has left a source is covered by an offset. A lane is inside from
 * the first row that it hands on until it has recorded an offset after its last.
 */
final class Gate {
    private final Halt halt;
    private int inside;
    private boolean shut;
    private boolean used;

    Gate(Halt halt) {
        this.halt = halt;
    }

    synchronized void enter() {
        while (shut) {
            halt.await(this);
        }
        inside++;
        used = true;
    }

    synchronized void leave() {
        if (--inside == 0 && shut) {
            notifyAll();
        }
    }

    /** Whether a lane has entered since this was last asked or the gate was last shut. */
    synchronized boolean takeUsed() {
        boolean was = used;
        used = false;
        return was;
    }

    /** Keeps lanes from entering. */
    synchronized void shut() {
        shut = true;
        used = false;
    }

    /** Waits a moment for the lanes inside to leave, and tells whether they have. */
    synchronized boolean awaitEmpty() {
        if (inside > 0) {
            halt.await(this);
        }
        return inside == 0;
    }

    synchronized void open() {
        shut = false;
        notifyAll();
    }
}
