package io.stagecoach.api;

import org.jspecify.annotations.Nullable;

/**
 * Converts the usual values of a column from packed form to packed form, making no objects; for one thread. It never
 * refuses a value: it leaves whatever is unusual or wrong to {@link Conversion}, and must agree with it on the rest.
 */
interface Shortcut {
    /** In place of a packed value, says that there is no shortcut. The value with these bits takes the long way too. */
    long MISS = Long.MIN_VALUE;

    /** Adds rows, from the first that {@code converted} lacks, until one is not packed or has no shortcut. */
    void addRun(Column column, ColumnBuilder converted);

    static @Nullable Shortcut between(Type from, Type to) {
        if (from.kind() == Type.Kind.ANY) {
            return TextForm.holdsText(to) && to.precision() == 0 ? UnparsedJson.AS_TEXT : null;
        }
        if (from.kind() == Type.Kind.UUID) {
            return to.kind() == Type.Kind.TEXT && to.precision() == 0 ? UuidShortcuts::write : null;
        }
        boolean packed = Layout.of(from.kind()) == Layout.PACKED;
        if (to.kind() == Type.Kind.TEXT || to.kind() == Type.Kind.DATABASE) {
            return packed || TextForm.holdsText(from) ? new TextWriter() : null;
        }
        if (TextForm.holdsText(from)) {
            return to.kind() == Type.Kind.UUID ? UuidShortcuts::read : TextReader.of(to);
        }
        return NumberPacker.handles(from) && NumberPacker.handles(to) ? new NumberPacker(to) : null;
    }
}
