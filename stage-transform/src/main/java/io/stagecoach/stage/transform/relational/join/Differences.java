package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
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
        boolean json = isJson(fresh.type()) || isJson(old.type());
        Column first = readAs(family, fresh);
        Column second = readAs(family, old);
        for (int row = 0; row < changed.length; row++) {
            if (found[row] && !changed[row] && !first.isPackedAlike(row, second)) {
                changed[row] = !fresh.isAbsent(row)
                        && differ(first, second, row)
                        && !(json && isSameDocument(fresh, old, row));
            }
        }
    }

    private boolean differ(Column first, Column second, int row) {
        if (first.isNull(row) || second.isNull(row)) {
            return first.isNull(row) != second.isNull(row);
        }
        return values.compare(first, row, second, row) != 0;
    }

    private static boolean isJson(Type type) {
        return type.kind() == Type.Kind.JSON || (type.kind() == Type.Kind.LIST && isJson(type.element()));
    }

    /** Spaces, escapes, the order of members and the spelling of numbers make no difference in JSON. */
    private boolean isSameDocument(Column fresh, Column old, int row) {
        Column first = parsed(fresh, row);
        Column second = parsed(old, row);
        return first != null && second != null && values.compare(first, 0, second, 0) == 0;
    }

    /** A list of the one document; null if there is none. */
    private @Nullable Column parsed(Column column, int row) {
        ColumnBuilder value = new ColumnBuilder(column.type(), 1);
        value.add(column, row);
        Object document =
                conversion.convert(value.build(), Type.JSON, (at, reason) -> {}).get(0);
        if (document == null) {
            return null;
        }
        ColumnBuilder array = new ColumnBuilder(Type.TEXT, 1);
        array.add("[" + document + "]");
        Column list = conversion.convert(array.build(), Type.list(Type.ANY), (at, reason) -> {});
        return list.isNull(0) ? null : list;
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
