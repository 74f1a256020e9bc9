package io.stagecoach.stage.transform.relational.spill;

import io.stagecoach.api.Batch;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Notes rows of other batches, until there are enough to make one. */
public final class Picks {
    /** How many rows make a batch. */
    public static final int ROWS = 4096;

    private static final long MAX_PASSING_BYTES = 8L * Batch.FULL_BYTES;

    private final boolean passing;
    private final long maxBytes;
    private final IdentityHashMap<Batch, Integer> numbers = new IdentityHashMap<>();
    private Shelf shelf;
    private @Nullable Batch last;
    private int lastNumber;
    private int[] from = new int[ROWS];
    private int[] rows = new int[ROWS];
    private int size;
    private long bytes;

    /** For rows of batches that pass by, which are let go once their rows are taken. */
    public Picks(long maxBytes) {
        this(new Shelf(), true, maxBytes);
    }

    /** For rows of the batches on a shelf. */
    public Picks(Shelf shelf, long maxBytes) {
        this(shelf, false, maxBytes);
    }

    private Picks(Shelf shelf, boolean passing, long maxBytes) {
        this.shelf = shelf;
        this.passing = passing;
        this.maxBytes = maxBytes;
    }

    /** Picks a row of a passing batch. */
    public void add(Batch batch, int row) {
        if (batch != last) {
            lastNumber = numbers.computeIfAbsent(batch, shelf::add);
            last = batch;
        }
        add(lastNumber, row);
    }

    /** Picks a row of a batch on the shelf. */
    public void add(int batch, int row) {
        bytes += shelf.rowBytes(batch);
        note(batch, row);
    }

    /** Adds a row of NULLs. */
    public void addMissing() {
        note(-1, 0);
    }

    private void note(int batch, int row) {
        if (size == rows.length) {
            from = Arrays.copyOf(from, 2 * size);
            rows = Arrays.copyOf(rows, 2 * size);
        }
        from[size] = batch;
        rows[size++] = row;
    }

    public int size() {
        return size;
    }

    public boolean isFull() {
        return size >= ROWS || isHeavy();
    }

    /** Whether the rows are large enough for a batch, however few they are. */
    public boolean isHeavy() {
        return bytes >= maxBytes;
    }

    /** Whether the rows keep too much of their passing batches in memory. */
    public boolean holdsMuch() {
        return passing && shelf.size() > 1 && shelf.byteSize() >= MAX_PASSING_BYTES;
    }

    /** Which of the rows are not missing. */
    public boolean[] found() {
        boolean[] found = new boolean[size];
        for (int index = 0; index < size; index++) {
            found[index] = from[index] >= 0;
        }
        return found;
    }

    /** Hands over the rows, and starts again. All the rows of one batch in their order are that batch. */
    public Batch take() {
        Batch taken;
        if (passing && shelf.size() == 1 && noneIsMissing()) {
            taken = isInOrder(shelf.batch(0)) ? shelf.batch(0) : shelf.batch(0).select(Arrays.copyOf(rows, size));
        } else {
            taken = shelf.gather(Arrays.copyOf(from, size), Arrays.copyOf(rows, size));
        }
        size = 0;
        bytes = 0;
        if (passing) {
            shelf = new Shelf();
            numbers.clear();
            last = null;
        }
        return taken;
    }

    private boolean noneIsMissing() {
        int index = 0;
        while (index < size && from[index] >= 0) {
            index++;
        }
        return index == size;
    }

    private boolean isInOrder(Batch batch) {
        int index = 0;
        while (index < size && rows[index] == index) {
            index++;
        }
        return index == size && size == batch.size();
    }
}
