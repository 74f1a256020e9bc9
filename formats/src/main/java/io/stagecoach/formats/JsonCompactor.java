package io.stagecoach.formats;

import static io.stagecoach.formats.JsonTokens.DECLINED;

import io.stagecoach.api.ColumnBuilder;
import java.util.Arrays;

/**
 * Checks an object or array and drops its white space, which gives what {@link ColumnBuilder#addNested} takes; for one
 * thread. It declines whatever else would be spelled differently once it was parsed.
 */
final class JsonCompactor {
    /** Each key is compared with all before it in its object, so objects with more are left to the parser. */
    private static final int MAX_OPEN_KEYS = 256;

    private final JsonTokens tokens;
    private final int[] keyHashes = new int[MAX_OPEN_KEYS];
    private byte[] compact = new byte[0];
    private int size;
    private int copied;

    /** How many values the last object or array holds, itself included. */
    int values;

    JsonCompactor(JsonTokens tokens) {
        this.tokens = tokens;
    }

    /** Adds the value and returns its end. */
    int add(int from, ColumnBuilder column) {
        size = 0;
        values = 1;
        copied = from;
        int to = container(from, 1, 0);
        if (to != DECLINED) {
            copyUpTo(to);
            column.addNested(compact, 0, size);
        }
        return to;
    }

    /** @param outerKeys how many keys the objects around this one have had so far */
    private int container(int from, int depth, int outerKeys) {
        boolean object = tokens.peek(from) == '{';
        int closer = object ? '}' : ']';
        int keys = outerKeys;
        int at = dropSpaces(from + 1);
        if (tokens.peek(at) == closer) {
            return at + 1;
        }
        while (depth < JsonTokens.MAX_DEPTH) {
            at = object ? key(at, outerKeys, keys++) : at;
            at = at == DECLINED ? DECLINED : value(at, depth, keys);
            if (at == DECLINED) {
                break;
            }
            at = dropSpaces(at);
            if (tokens.peek(at) != ',') {
                return tokens.peek(at) == closer ? at + 1 : DECLINED;
            }
            at = dropSpaces(at + 1);
        }
        return DECLINED;
    }

    /** Where the key's value starts. A key that may repeat an earlier one is declined, and so is the mark's. */
    private int key(int from, int firstKey, int place) {
        int to = tokens.peek(from) == '"' && place < MAX_OPEN_KEYS ? tokens.stringEnd(from) : DECLINED;
        if (to == DECLINED || (tokens.peek(from + 1) == '$' && tokens.peek(from + 2) == 'j')) {
            return DECLINED;
        }
        int hash = 0;
        for (int at = from + 1; at < to; at++) {
            hash = 131 * hash + tokens.bytes[at];
        }
        for (int earlier = firstKey; earlier < place; earlier++) {
            if (keyHashes[earlier] == hash) {
                return DECLINED;
            }
        }
        keyHashes[place] = hash;
        int colon = dropSpaces(to);
        return tokens.peek(colon) == ':' ? dropSpaces(colon + 1) : DECLINED;
    }

    private int value(int from, int depth, int keys) {
        values++;
        return switch (tokens.peek(from)) {
            case '"' -> tokens.stringEnd(from);
            case '{', '[' -> container(from, depth + 1, keys);
            case 't', 'f', 'n' -> tokens.wordEnd(from);
            default -> tokens.numberEnd(from);
        };
    }

    private int dropSpaces(int from) {
        int to = tokens.skipSpaces(from);
        if (to > from) {
            copyUpTo(from);
            copied = to;
        }
        return to;
    }

    private void copyUpTo(int to) {
        int length = to - copied;
        if (length > compact.length - size) {
            compact = Arrays.copyOf(compact, 2 * size + length);
        }
        System.arraycopy(tokens.bytes, copied, compact, size, length);
        size += length;
    }
}
