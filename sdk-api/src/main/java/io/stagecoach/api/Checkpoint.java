package io.stagecoach.api;

/** A point that a run can resume from. A target stores the three values as they are. */
public final class Checkpoint {
    private final long sequence;
    private final boolean last;
    private final byte[] bytes;

    public Checkpoint(long sequence, boolean last, byte[] bytes) {
        this.sequence = sequence;
        this.last = last;
        this.bytes = bytes.clone();
    }

    /** Rises with every commit under one {@link Load#checkpointKey}, from run to run. */
    public long sequence() {
        return sequence;
    }

    /** Whether this commit ends the run. */
    public boolean last() {
        return last;
    }

    /** The runtime's own, versioned record of the run. */
    public byte[] bytes() {
        return bytes.clone();
    }
}
