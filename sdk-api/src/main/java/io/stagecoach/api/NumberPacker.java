package io.stagecoach.api;

/** Packs numbers as one numeric or boolean type. */
final class NumberPacker implements Shortcut {
    private static final int MAX_DIGITS = 18;
    private static final long[] POWERS = new long[MAX_DIGITS + 1];

    static {
        POWERS[0] = 1;
        for (int exponent = 1; exponent <= MAX_DIGITS; exponent++) {
            POWERS[exponent] = 10 * POWERS[exponent - 1];
        }
    }

    private final Type type;
    private final Type.Kind kind;
    private int packedScale;

    NumberPacker(Type type) {
        this.type = type;
        this.kind = type.kind();
    }

    static boolean handles(Type type) {
        Type.Kind kind = type.kind();
        return kind == Type.Kind.INTEGER
                || kind == Type.Kind.DECIMAL
                || kind == Type.Kind.DOUBLE
                || kind == Type.Kind.FLOAT
                || kind == Type.Kind.BOOLEAN;
    }

    /** The least number that has more than so many digits, or more than a packed decimal may have. */
    static long limit(int digits) {
        return POWERS[Math.min(digits, MAX_DIGITS)];
    }

    /** The scale of the decimal that was packed last. */
    int packedScale() {
        return packedScale;
    }

    @Override
    public void addRun(Column column, ColumnBuilder converted) {
        Type.Kind from = column.type().kind();
        ShortestDecimal shortest = from == Type.Kind.DOUBLE || from == Type.Kind.FLOAT ? new ShortestDecimal() : null;
        for (int row = converted.size(); row < column.size() && column.isPacked(row); row++) {
            long packed = shortest == null
                    ? pack(column.packed(row), from == Type.Kind.DECIMAL ? column.scale(row) : 0)
                    : packFloating(Double.longBitsToDouble(column.packed(row)), from == Type.Kind.FLOAT, shortest);
            if (packed == MISS) {
                return;
            } else if (kind == Type.Kind.DECIMAL) {
                converted.addDecimal(packed, packedScale);
            } else {
                converted.addPacked(packed);
            }
        }
    }

    private long packFloating(double value, boolean single, ShortestDecimal shortest) {
        if (kind == Type.Kind.FLOAT) {
            float narrow = (float) value;
            return narrow == value || (narrow != 0 && Math.abs(narrow) < Numbers.WHOLE_FLOATS)
                    ? Double.doubleToRawLongBits(narrow)
                    : MISS;
        } else if (Numbers.isLong(value)) {
            return pack((long) value, 0);
        } else if (!Double.isFinite(value)) {
            return MISS;
        }
        shortest.find(value, single);
        return pack(shortest.unscaled(), shortest.scale());
    }

    /** The packed form of {@code unscaled / 10^scale}, or {@link #MISS}. */
    long pack(long unscaled, int scale) {
        if (unscaled == MISS) {
            return MISS;
        } else if (kind == Type.Kind.DECIMAL) {
            return toDecimal(unscaled, scale);
        } else if (kind == Type.Kind.DOUBLE || kind == Type.Kind.FLOAT) {
            return toFloating(unscaled, scale);
        } else if (scale < 0 || scale > MAX_DIGITS || (scale > 0 && unscaled % POWERS[scale] != 0)) {
            return MISS;
        }
        long whole = scale == 0 ? unscaled : unscaled / POWERS[scale];
        return (kind == Type.Kind.BOOLEAN ? whole >>> 1 == 0 : Numbers.fits(whole, type.precision())) ? whole : MISS;
    }

    long toDecimal(long unscaled, int scale) {
        boolean bounded = type.precision() > 0;
        packedScale = bounded ? type.scale() : Math.max(scale, 0);
        int shift = packedScale - scale;
        if (packedScale < 0 || packedScale > Byte.MAX_VALUE || Math.abs(shift) > MAX_DIGITS) {
            return MISS;
        }
        long magnitude = Math.abs(unscaled);
        if (magnitude >= POWERS[MAX_DIGITS - Math.max(shift, 0)]) {
            return MISS;
        }
        magnitude = shift >= 0 ? magnitude * POWERS[shift] : (magnitude + POWERS[-shift] / 2) / POWERS[-shift];
        if (bounded && magnitude >= limit(type.precision())) {
            return MISS;
        }
        return unscaled < 0 ? -magnitude : magnitude;
    }

    long toFloating(long unscaled, int scale) {
        double magnitude = NearestDouble.of(Math.abs(unscaled), -scale);
        boolean single = kind == Type.Kind.FLOAT;
        if (Double.isNaN(magnitude)
                || (scale >= 0 && magnitude >= (single ? Numbers.WHOLE_FLOATS : Numbers.WHOLE_DOUBLES))
                || (single && !narrowsSafely(magnitude))) {
            return MISS;
        }
        double rounded = single ? (float) magnitude : magnitude;
        return Double.doubleToRawLongBits(unscaled < 0 ? -rounded : rounded);
    }

    /** Rounding twice goes wrong only if the first rounding ends half way between two floats. */
    private static boolean narrowsSafely(double magnitude) {
        return magnitude == 0
                || (magnitude >= Float.MIN_NORMAL
                        && magnitude <= Float.MAX_VALUE
                        && (Double.doubleToRawLongBits(magnitude) & 0x1FFF_FFFF) != 0x1000_0000);
    }
}
