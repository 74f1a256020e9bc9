package io.stagecoach.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** A list or map that a column holds as its JSON, which most runs only pass on. It is parsed when first asked for. */
final class UnparsedJson {
    /** About how many bytes the objects take for each byte of the text. */
    private static final int GROWTH = 8;

    /** Converts a column's unparsed values to JSON or unbounded text. */
    static final Shortcut AS_TEXT = (column, converted) -> {
        for (int row = converted.size();
                row < column.size()
                        && column.states[row] == Column.OBJECT
                        && column.objects[row] instanceof UnparsedJson value;
                row++) {
            converted.expectBytesPerRow(value.json.length);
            converted.addBytes(value.json, 0, value.json.length);
        }
    };

    private final byte[] json;
    private volatile @Nullable Object parsed;

    UnparsedJson(byte[] json) {
        this.json = json;
    }

    Object value() {
        Object value = parsed;
        if (value == null) {
            value = JsonText.readNested(new String(json, UTF_8));
            parsed = value;
        }
        return value;
    }

    long size() {
        return (long) GROWTH * json.length;
    }
}
