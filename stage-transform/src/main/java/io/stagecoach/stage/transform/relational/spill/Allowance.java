package io.stagecoach.stage.transform.relational.spill;

import io.stagecoach.api.Batch;

/** The memory that one structure holds. It may have a little without asking, so that it works when the budget is spent. */
public final class Allowance {
    private static final long FREE_BYTES = 4L << 20;
    private static final long STEP_BYTES = 1L << 20;
    private static final long BYTES_A_COLUMN = 256;

    private final Room room;
    private long held;
    private long reserved;

    public Allowance(Room room) {
        this.room = room;
    }

    /** What a batch takes, with the slack in its arrays. */
    static long weigh(Batch batch) {
        return batch.byteSize()
                + batch.byteSize() / 4
                + BYTES_A_COLUMN * (batch.schema().size() + 1);
    }

    /** Notes that more is held, and tells whether that is allowed. */
    public boolean add(long bytes) {
        return set(held + bytes);
    }

    /** Notes how much is held in all, and tells whether that is allowed. */
    public boolean set(long bytes) {
        held = bytes;
        long needed = Math.max(0, held - FREE_BYTES);
        if (needed > reserved && held <= room.limit()) {
            if (!room.context().reserveMemory(needed - reserved + STEP_BYTES)) {
                return false;
            }
            reserved = needed + STEP_BYTES;
        } else if (needed < reserved - STEP_BYTES || (needed == 0 && reserved > 0)) {
            room.context().releaseMemory(reserved - needed);
            reserved = needed;
        }
        return held <= room.limit();
    }

    /**
     * Notes the size of a table that grows, and tells whether it may go on growing. It asks for twice its size: arrays
     * are copied as they grow, and once it has stopped, the other half goes to the rows that it turns away.
     */
    public boolean growTo(long bytes) {
        if (set(2 * bytes)) {
            return true;
        }
        set(bytes);
        return false;
    }
}
