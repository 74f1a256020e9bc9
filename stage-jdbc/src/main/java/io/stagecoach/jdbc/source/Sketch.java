package io.stagecoach.jdbc.source;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A multiset of any size in a fixed space, from which the difference to a similar multiset can be listed: an invertible
 * Bloom lookup table. Its members are numbers below {@link #PRIME}.
 */
final class Sketch {
    static final long PRIME = (1L << 61) - 1;

    private static final int BANKS = 4;
    private static final int BANK_BITS = 9;
    private static final int CELLS = BANKS << BANK_BITS;
    private static final BigInteger MODULUS = BigInteger.valueOf(PRIME);

    private final int[] counts = new int[CELLS];
    private final long[] sums = new long[CELLS];
    private final int[] checks = new int[CELLS];

    /** Adds a member the given number of times, which may be negative. */
    void add(long member, int times) {
        long hash = Fingerprints.mix(member + 1);
        long sum = times == 1
                ? member
                : BigInteger.valueOf(member)
                        .multiply(BigInteger.valueOf(times))
                        .mod(MODULUS)
                        .longValue();
        for (int bank = 0; bank < BANKS; bank++) {
            addToCell(cell(hash, bank), times, sum, times * check(hash));
        }
    }

    /** Adds the members of another sketch, or with a sign of -1 takes them away. */
    void add(Sketch other, int sign) {
        for (int cell = 0; cell < CELLS; cell++) {
            addToCell(
                    cell,
                    sign * other.counts[cell],
                    Math.floorMod(sign * other.sums[cell], PRIME),
                    sign * other.checks[cell]);
        }
    }

    private void addToCell(int cell, int count, long sum, int check) {
        long total = sums[cell] + sum;
        counts[cell] += count;
        sums[cell] = total >= PRIME ? total - PRIME : total;
        checks[cell] += check;
    }

    private static int cell(long hash, int bank) {
        return (bank << BANK_BITS) + (int) ((hash >>> (bank * BANK_BITS)) & ((1 << BANK_BITS) - 1));
    }

    private static int check(long hash) {
        return (int) Fingerprints.mix(hash);
    }

    /** Empties the sketch and lists its members with their counts; nothing if there are more than about 1,500. */
    Optional<Map<Long, Integer>> drain() {
        Map<Long, Integer> members = new HashMap<>();
        Deque<Integer> cells =
                new ArrayDeque<>(IntStream.range(0, CELLS).boxed().toList());
        while (!cells.isEmpty() && members.size() < CELLS) {
            int cell = cells.pop();
            int count = counts[cell];
            if (count == 0) {
                continue;
            }
            long member = BigInteger.valueOf(count)
                    .modInverse(MODULUS)
                    .multiply(BigInteger.valueOf(sums[cell]))
                    .mod(MODULUS)
                    .longValue();
            long hash = Fingerprints.mix(member + 1);
            if (cell(hash, cell >> BANK_BITS) == cell
                    && count * check(hash) == checks[cell]
                    && members.putIfAbsent(member, count) == null) {
                add(member, -count);
                for (int bank = 0; bank < BANKS; bank++) {
                    cells.add(cell(hash, bank));
                }
            }
        }
        boolean empty =
                IntStream.range(0, CELLS).allMatch(cell -> counts[cell] == 0 && sums[cell] == 0 && checks[cell] == 0);
        return empty ? Optional.of(members) : Optional.empty();
    }

    void write(DataOutput out) throws IOException {
        ByteBuffer cells = ByteBuffer.allocate(CELLS * (Long.BYTES + 2 * Integer.BYTES));
        for (int cell = 0; cell < CELLS; cell++) {
            cells.putInt(counts[cell]).putLong(sums[cell]).putInt(checks[cell]);
        }
        out.write(cells.array());
    }

    static Sketch read(DataInput in) throws IOException {
        Sketch sketch = new Sketch();
        for (int cell = 0; cell < CELLS; cell++) {
            sketch.addToCell(cell, in.readInt(), in.readLong(), in.readInt());
        }
        return sketch;
    }
}
