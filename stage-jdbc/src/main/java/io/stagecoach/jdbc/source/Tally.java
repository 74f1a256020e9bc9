package io.stagecoach.jdbc.source;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How often each fingerprint has been seen, in a bounded space. It is exact while the fingerprints form few enough runs
 * of consecutive numbers, and then becomes a {@link Sketch}.
 */
final class Tally {
    static final int MOST_RUNS = 1024;

    /** By how much the count changes at each number at which it does. */
    private final TreeMap<Long, Integer> steps = new TreeMap<>();

    private @Nullable Sketch sketch;

    void add(long[] prints) {
        int start = 0;
        while (sketch == null && start < prints.length) {
            int end = start + 1;
            while (end < prints.length && prints[end] == prints[end - 1] + 1) {
                end++;
            }
            step(prints[start], 1);
            step(prints[end - 1] + 1, -1);
            start = end;
            keepBounded();
        }
        for (; sketch != null && start < prints.length; start++) {
            sketch.add(prints[start], 1);
        }
    }

    void add(Tally other) {
        if (sketch == null && other.sketch == null) {
            other.steps.forEach(this::step);
            keepBounded();
        } else {
            Sketch both = new Sketch();
            addTo(both, 1);
            other.addTo(both, 1);
            sketch = both;
            steps.clear();
        }
    }

    private void step(long at, int change) {
        steps.merge(at, change, (one, other) -> one + other == 0 ? null : one + other);
    }

    private void keepBounded() {
        if (steps.size() > 2 * MOST_RUNS) {
            Sketch all = new Sketch();
            addTo(all, 1);
            sketch = all;
            steps.clear();
        }
    }

    private void addTo(Sketch target, int sign) {
        if (sketch != null) {
            target.add(sketch, sign);
        }
        long from = 0;
        int count = 0;
        for (Map.Entry<Long, Integer> step : steps.entrySet()) {
            for (long print = from; count != 0 && print < step.getKey(); print++) {
                target.add(print, sign * count);
            }
            from = step.getKey();
            count += step.getValue();
        }
    }

    /** How often each fingerprint has been seen, if that is known. */
    Optional<Counts> counts() {
        return sketch == null ? Optional.of(new Counts(steps)) : Optional.empty();
    }

    /** How much more often this tally has each fingerprint than an earlier one; nothing if they differ too much. */
    Optional<Counts> surplusOver(Tally earlier) {
        Tally difference = new Tally();
        if (sketch == null && earlier.sketch == null) {
            steps.forEach(difference::step);
            earlier.steps.forEach((at, change) -> difference.step(at, -change));
            return difference.counts();
        }
        Sketch both = new Sketch();
        addTo(both, 1);
        earlier.addTo(both, -1);
        return both.drain().flatMap(members -> {
            members.forEach((print, count) -> {
                difference.step(print, count);
                difference.step(print + 1, -count);
            });
            return difference.counts();
        });
    }

    /** A count for every fingerprint, which can be used up. */
    static final class Counts {
        private final TreeMap<Long, Integer> levels = new TreeMap<>(Map.of(-1L, 0));

        private Counts(Map<Long, Integer> steps) {
            int level = 0;
            for (Map.Entry<Long, Integer> step : steps.entrySet()) {
                level += step.getValue();
                levels.put(step.getKey(), level);
            }
        }

        boolean isEmpty() {
            return levels.values().stream().noneMatch(level -> level > 0);
        }

        boolean has(long print) {
            return level(print) > 0;
        }

        /** Uses one of the fingerprint's count, if any is left. */
        boolean take(long print) {
            int level = level(print);
            if (level > 0) {
                levels.put(print + 1, level(print + 1));
                levels.put(print, level - 1);
                levels.remove(print, level(print - 1));
            }
            return level > 0;
        }

        private int level(long print) {
            return requireNonNull(levels.floorEntry(print)).getValue();
        }
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(sketch == null ? steps.size() : -1);
        if (sketch != null) {
            sketch.write(out);
        }
        for (Map.Entry<Long, Integer> step : steps.entrySet()) {
            out.writeLong(step.getKey());
            out.writeInt(step.getValue());
        }
    }

    static Tally read(DataInput in) throws IOException {
        Tally tally = new Tally();
        int size = in.readInt();
        tally.sketch = size < 0 ? Sketch.read(in) : null;
        for (int index = 0; index < size; index++) {
            tally.step(in.readLong(), in.readInt());
        }
        return tally;
    }
}
