package io.stagecoach.formats;

import static io.stagecoach.formats.JsonTokens.DECLINED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.formats.RowColumns.Slot;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Moves the members of a JSON object from its bytes into columns, with no object for a usual value; for one thread.
 * {@link JsonValues} reads the other values, and judges whatever is declined here.
 */
public final class JsonScanner {
    private final RowColumns row;
    private final JsonTokens tokens = new JsonTokens();
    private final JsonCompactor compactor = new JsonCompactor(tokens);
    private byte[] unescaped = new byte[0];

    /** The most tokens that the object can have had so far. */
    private long mostTokens;

    public JsonScanner(RowColumns row) {
        this.row = row;
    }

    /** Gives the current row, which is empty, the members of the object; or leaves it empty and returns false. */
    public boolean add(byte[] text, int from, int to) {
        tokens.use(text, to);
        mostTokens = 2;
        int at = tokens.skipSpaces(from);
        if (tokens.peek(at) != '{') {
            return false;
        }
        if (members(at + 1)) {
            return true;
        }
        row.dropRow();
        return false;
    }

    private boolean members(int from) {
        Slot previous = null;
        int at = from;
        for (int count = 0; count < Limits.FIELDS; count++) {
            at = tokens.skipSpaces(at);
            Slot slot = tokens.peek(at) == '"' ? name(at + 1, previous) : null;
            ColumnBuilder column = slot == null ? null : row.claim(slot);
            if (slot == null || column == null) {
                return false;
            }
            at = tokens.skipSpaces(at + slot.utf8.length + 2);
            at = tokens.peek(at) == ':' ? value(tokens.skipSpaces(at + 1), column) : DECLINED;
            mostTokens += 2;
            if (at == DECLINED || mostTokens > Limits.JSON_TOKENS) {
                return false;
            }
            at = tokens.skipSpaces(at);
            if (tokens.peek(at) != ',') {
                return tokens.peek(at) == '}' && tokens.skipSpaces(at + 1) == tokens.end;
            }
            at++;
            previous = slot;
        }
        return false;
    }

    /** Objects mostly have their names in the order of the last one, so that is tried first. */
    private @Nullable Slot name(int from, @Nullable Slot previous) {
        Slot expected = previous == null ? row.first : previous.next;
        if (expected != null) {
            int to = from + expected.utf8.length;
            if (tokens.peek(to) == '"' && Arrays.equals(tokens.bytes, from, to, expected.utf8, 0, to - from)) {
                return expected;
            }
        }
        int end = tokens.stringEnd(from - 1);
        if (end == DECLINED || tokens.escaped) {
            return null;
        }
        Slot found = row.slot(new String(tokens.bytes, from, end - 1 - from, UTF_8));
        if (previous == null) {
            row.first = found;
        } else {
            previous.next = found;
        }
        return found;
    }

    /** Adds the value and returns its end. */
    private int value(int from, ColumnBuilder column) {
        int first = tokens.peek(from);
        int to;
        if (first == '"') {
            to = text(from, column);
        } else if (first == '{' || first == '[') {
            return nested(from, column);
        } else if (first > '9') {
            to = word(from, column);
        } else {
            to = number(from, column);
        }
        return to == DECLINED ? parsed(from, column) : to;
    }

    private int text(int quote, ColumnBuilder column) {
        int to = tokens.stringEnd(quote);
        if (to == DECLINED) {
            return DECLINED;
        }
        byte[] bytes = tokens.bytes;
        int from = quote + 1;
        int length = to - 1 - from;
        if (tokens.escaped) {
            if (unescaped.length < length) {
                unescaped = new byte[length + length / 4];
            }
            length = tokens.unescape(from, to - 1, unescaped);
            bytes = unescaped;
            from = 0;
        }
        if (column.type().kind() == Type.Kind.TEXT) {
            column.addBytes(bytes, from, length);
        } else {
            column.add(new String(bytes, from, length, UTF_8));
        }
        return to;
    }

    private int word(int from, ColumnBuilder column) {
        int to = tokens.wordEnd(from);
        if (to == DECLINED) {
            return DECLINED;
        } else if (tokens.bytes[from] == 'n') {
            column.addNull();
        } else {
            column.addBoolean(tokens.bytes[from] == 't');
        }
        return to;
    }

    private int number(int from, ColumnBuilder column) {
        int to = tokens.numberEnd(from);
        if (to == DECLINED) {
            return DECLINED;
        } else if (tokens.scale == 0) {
            column.addLong(tokens.unscaled);
        } else if (column.type().kind() == Type.Kind.DECIMAL) {
            column.addDecimal(tokens.unscaled, tokens.scale);
        } else {
            column.add(BigDecimal.valueOf(tokens.unscaled, tokens.scale));
        }
        return to;
    }

    private int nested(int from, ColumnBuilder column) {
        int to = compactor.add(from, column);
        if (to != DECLINED) {
            // A key, and two brackets.
            mostTokens += 3L * compactor.values;
            return to;
        }
        to = parsed(from, column);
        mostTokens += to - from;
        return to;
    }

    private int parsed(int from, ColumnBuilder column) {
        int to = tokens.valueEnd(from);
        if (to == DECLINED) {
            return DECLINED;
        }
        try {
            column.add(JsonValues.any(tokens.bytes, from, to));
            return to;
        } catch (IOException | ValueException e) {
            return DECLINED;
        }
    }
}
