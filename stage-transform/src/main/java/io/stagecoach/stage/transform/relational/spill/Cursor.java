package io.stagecoach.stage.transform.relational.spill;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Schema;
import io.stagecoach.stage.transform.relational.key.KeyBytes;
import java.util.List;
import java.util.Objects;

/** Steps through sorted rows. */
public final class Cursor {
    private static final Keyed END = new Keyed(Batch.of(Schema.of(), List.of(), 0), new KeyBytes(0));

    private final Blocks blocks;
    private Keyed block = END;
    private int row;
    private long word;

    public Cursor(Blocks blocks) {
        this.blocks = blocks;
        advance();
    }

    public boolean hasRow() {
        return row < block.keys().size();
    }

    public Batch batch() {
        return block.rows();
    }

    public KeyBytes keys() {
        return block.keys();
    }

    public int row() {
        return row;
    }

    public void advance() {
        if (++row >= block.keys().size()) {
            block = Objects.requireNonNullElse(blocks.next(), END);
            row = 0;
        }
        word = hasRow() ? block.keys().word(row, 0) : 0;
    }

    /** Whether there is a row, and it has the given key. */
    public boolean isAt(KeyBytes keys, int key) {
        return hasRow() && keys().same(row, keys, key);
    }

    /** Compares the keys of two cursors that have rows. */
    public int compareKey(Cursor other) {
        return word != other.word
                ? Long.compareUnsigned(word, other.word)
                : keys().compare(row, other.keys(), other.row);
    }
}
