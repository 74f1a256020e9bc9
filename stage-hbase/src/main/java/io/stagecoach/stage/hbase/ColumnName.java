package io.stagecoach.stage.hbase;

import io.stagecoach.api.StageException;
import java.util.Optional;

/** A family and a qualifier, each in its one {@link Spelling}. */
record ColumnName(String family, String qualifier) {
    /** Reads {@code family:qualifier}, or a qualifier alone, which is in the usual family. */
    static ColumnName parse(String text, Optional<String> usualFamily) {
        int colon = text.indexOf(':');
        String family = colon > 0
                ? text.substring(0, colon)
                : usualFamily.orElseThrow(() -> new StageException(
                                "family-missing",
                                "the column \"" + text + "\" has no family. Write family:" + text
                                        + ", or set `family`.")
                        .atOption("columns"));
        return of(Spelling.bytesOf(family), Spelling.bytesOf(colon > 0 ? text.substring(colon + 1) : text));
    }

    static ColumnName of(byte[] family, byte[] qualifier) {
        return new ColumnName(Spelling.of(family), Spelling.of(qualifier));
    }

    byte[] familyBytes() {
        return Spelling.bytesOf(family);
    }

    byte[] qualifierBytes() {
        return Spelling.bytesOf(qualifier);
    }

    @Override
    public String toString() {
        return family + ":" + qualifier;
    }
}
