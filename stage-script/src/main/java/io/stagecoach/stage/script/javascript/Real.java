package io.stagecoach.stage.script.javascript;

/** A floating-point number that happens to be whole, and must not become an integer field for that. */
final class Real extends Number {
    private static final long serialVersionUID = 1;

    private final double value;

    private Real(double value) {
        this.value = value;
    }

    static Number of(double value) {
        return value == Math.rint(value) && Math.abs(value) < Numbers.UNSAFE ? new Real(value) : (Number) value;
    }

    @Override
    public double doubleValue() {
        return value;
    }

    @Override
    public float floatValue() {
        return (float) value;
    }

    @Override
    public long longValue() {
        return (long) value;
    }

    @Override
    public int intValue() {
        return (int) value;
    }
}
