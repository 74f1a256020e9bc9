package io.stagecoach.api;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads text as programs write it, straight from its bytes into packed form. Each type has a class of its own, so that
 * the JIT compiles each small method once, whatever order the columns come in.
 */
abstract class TextReader implements Shortcut {
    static @Nullable TextReader of(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> new BooleanReader();
            case INTEGER -> new IntegerReader(type.precision());
            case DECIMAL, FLOAT, DOUBLE -> new FractionReader(type);
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> TimeReaders.of(type.kind());
            case TEXT, BYTES, UUID, JSON, DATABASE, LIST, ANY -> null;
        };
    }

    /** The scale of the decimal that was read last. */
    int scale;

    /** The packed value of text that is not empty, or {@link #MISS}. */
    abstract long read(byte[] text, int start, int end);

    final long read(byte[] text) {
        return read(text, 0, text.length);
    }

    @Override
    public final void addRun(Column column, ColumnBuilder converted) {
        boolean decimal = converted.type().kind() == Type.Kind.DECIMAL;
        byte[] text = column.bytes;
        int[] offsets = column.offsets;
        for (int row = converted.size(); row < column.size() && column.isPacked(row); row++) {
            long packed = offsets[row] == offsets[row + 1] ? MISS : read(text, offsets[row], offsets[row + 1]);
            if (packed == MISS) {
                return;
            } else if (decimal) {
                converted.addDecimal(packed, scale);
            } else {
                converted.addPacked(packed);
            }
        }
    }

    /** The value of one to 19 digits; negative if there is anything else, or they overflow. */
    static long digits(byte[] text, int start, int end) {
        if (start >= end || end - start > 19) {
            return -1;
        }
        long value = 0;
        for (int at = start; at < end; at++) {
            int digit = text[at] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = 10 * value + digit;
        }
        return value;
    }

    private static long signedDigits(byte[] text, int start, int end) {
        boolean negative = text[start] == '-';
        long magnitude = digits(text, negative || text[start] == '+' ? start + 1 : start, end);
        return magnitude < 0 ? MISS : negative ? -magnitude : magnitude;
    }

    private static final class BooleanReader extends TextReader {
        private static final int LOWER_CASE = 0x20;

        @Override
        long read(byte[] text, int start, int end) {
            if (end - start == 1) {
                return switch (text[start]) {
                    case 't', 'T', 'y', 'Y', '1' -> 1;
                    case 'f', 'F', 'n', 'N', '0' -> 0;
                    default -> MISS;
                };
            }
            String word = end - start == 4 ? "true" : "false";
            if (end - start != word.length()) {
                return MISS;
            }
            for (int at = start; at < end; at++) {
                if ((text[at] | LOWER_CASE) != word.charAt(at - start)) {
                    return MISS;
                }
            }
            return end - start == 4 ? 1 : 0;
        }
    }

    private static final class IntegerReader extends TextReader {
        private final int bits;

        IntegerReader(int bits) {
            this.bits = bits;
        }

        @Override
        long read(byte[] text, int start, int end) {
            long value = signedDigits(text, start, end);
            return Numbers.fits(value, bits) ? value : MISS;
        }
    }

    private static final class FractionReader extends TextReader {
        /** One more digit on top of this could overflow. */
        private static final long FULL = Long.MAX_VALUE / 10;

        private static final int MAX_LENGTH = 100;
        private static final int MAX_EXPONENT = 999;

        private final NumberPacker packer;
        private final boolean decimal;

        FractionReader(Type type) {
            packer = new NumberPacker(type);
            decimal = type.kind() == Type.Kind.DECIMAL;
        }

        @Override
        long read(byte[] text, int start, int end) {
            if (end - start > MAX_LENGTH) {
                return MISS;
            }
            boolean negative = text[start] == '-';
            int first = negative ? start + 1 : start;
            int point = -1;
            long digits = 0;
            int at = first;
            for (; at < end; at++) {
                int digit = text[at] - '0';
                if (digit >= 0 && digit <= 9 && digits < FULL) {
                    digits = 10 * digits + digit;
                } else if (text[at] == '.' && point < 0) {
                    point = at;
                } else {
                    break;
                }
            }
            long exponent = at == end ? 0 : exponent(text, at, end);
            if (exponent == MISS || at - first == (point < 0 ? 0 : 1)) {
                return MISS;
            }
            return pack(negative, digits, (point < 0 ? 0 : at - point - 1) - (int) exponent);
        }

        private long pack(boolean negative, long digits, int places) {
            if (!decimal) {
                // The sign bit is also MISS, so a miss stays one.
                return packer.toFloating(digits, places) | (negative ? Long.MIN_VALUE : 0);
            }
            long packed = packer.toDecimal(negative ? -digits : digits, places);
            scale = packer.packedScale();
            return packed;
        }

        private static long exponent(byte[] text, int start, int end) {
            long exponent = (text[start] == 'e' || text[start] == 'E') && start + 1 < end
                    ? signedDigits(text, start + 1, end)
                    : MISS;
            return exponent < -MAX_EXPONENT || exponent > MAX_EXPONENT ? MISS : exponent;
        }
    }
}
