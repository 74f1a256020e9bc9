package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.key.Family;
import io.stagecoach.stage.transform.relational.key.KeyWriter;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the rows in which new values differ from old ones. NULL equals NULL, and types don't matter. */
final class Differences {
    private final Conversion conversion;
    private final KeyWriter values = new KeyWriter();
    private final boolean[] found;
    private final boolean[] changed;

    /** @param found the rows that have an old one */
    Differences(boolean[] found, Conversion conversion) {
        this.conversion = conversion;
        this.found = found;
        this.changed = new boolean[found.length];
    }

    boolean isChanged(int row) {
        return changed[row];
    }

    /** Compares one field. A new row that lacks it says nothing about it. */
    void compare(Column fresh, Column old) {
        Family family = Family.common(Family.in(fresh), Family.in(old)).orElse(null);
        Column first = readAs(family, fresh);
        Column second = readAs(family, old);
        for (int row = 0; row < changed.length; row++) {
            if (found[row] && !changed[row] && !first.isPackedAlike(row, second)) {
                changed[row] = !fresh.isAbsent(row) && differ(first, second, row);
            }
        }
    }

    private boolean differ(Column first, Column second, int row) {
        if (first.isNull(row) || second.isNull(row)) {
            return first.isNull(row) != second.isNull(row);
        }
        return values.compare(first, row, second, row) != 0;
    }

    /** A value that can't be read as the other side's kind differs from it, unless it has no such side to meet. */
    private Column readAs(@Nullable Family family, Column column) {
        if (family == null || family.covers(Family.in(column))) {
            return column;
        }
        int[] from = new int[changed.length];
        Column converted = conversion.convert(column, family.type(), (row, reason) -> from[row] = 1);
        if (Arrays.stream(from).allMatch(source -> source == 0)) {
            return converted;
        }
        return Column.gather(
                Type.ANY,
                new Column[] {converted, column},
                from,
                IntStream.range(0, from.length).toArray());
    }
}
