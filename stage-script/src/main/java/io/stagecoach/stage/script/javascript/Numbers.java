package io.stagecoach.stage.script.javascript;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Token;

/** JavaScript's arithmetic, made exact for integers of any size and for decimals. */
final class Numbers {
    /** From here on, a double can't tell neighbouring integers apart. */
    static final double UNSAFE = 0x1p53;

    private static final Pattern LONG_NUMBER = Pattern.compile("[-+]?\\d{1,1000}(\\.\\d{1,1000})?");
    private static final int SHORT_TEXT = 15;
    private static final int DIGITS_OF_AN_INT = 9;

    private Numbers() {}

    static Number of(long value) {
        if (value == (int) value) {
            return (int) value;
        }
        return Math.abs((double) value) < UNSAFE ? (Number) (double) value : Exact.integer(BigInteger.valueOf(value));
    }

    /** What JavaScript makes of a value where it wants a number, except that text keeps all its digits. */
    static Number from(@Nullable Object value) {
        if (value instanceof Number number) {
            return number;
        }
        Object primitive =
                value instanceof String ? value : ScriptRuntime.toPrimitive(value, ScriptRuntime.NumberClass);
        if (primitive instanceof CharSequence text && text.length() > SHORT_TEXT) {
            String digits = text.toString().strip();
            if (LONG_NUMBER.matcher(digits).matches()) {
                return digits.contains(".")
                        ? Exact.decimal(new BigDecimal(digits))
                        : plain(Exact.integer(new BigInteger(digits)));
            }
        }
        return primitive instanceof String text ? parse(text) : ScriptRuntime.toNumeric(primitive);
    }

    /** Every field of a CSV file is text, so a few digits are read without Rhino's general parser. */
    private static Number parse(String text) {
        int value = 0;
        for (int index = 0; index < text.length(); index++) {
            int digit = text.charAt(index) - '0';
            if (digit < 0 || digit > 9 || index == DIGITS_OF_AN_INT) {
                return ScriptRuntime.toNumber(text);
            }
            value = 10 * value + digit;
        }
        return value;
    }

    /** Whether this is one of JavaScript's own numbers, whole and with all its digits. */
    static boolean isInteger(Number number) {
        return number instanceof Integer
                || ((number instanceof Double || number instanceof Long)
                        && number.doubleValue() == Math.rint(number.doubleValue())
                        && Math.abs(number.doubleValue()) < UNSAFE);
    }

    /** @param operator one of the {@link Token}s ADD, SUB, MUL, DIV, MOD and EXP */
    static Number apply(int operator, Number left, Number right) {
        if (isExact(left) || isExact(right)) {
            return exactly(operator, left, right);
        }
        double result = floating(operator, left.doubleValue(), right.doubleValue());
        if (operator == Token.DIV || !isInteger(left) || !isInteger(right)) {
            return Real.of(result);
        } else if (Math.abs(result) >= UNSAFE) {
            return exactly(operator, left, right);
        }
        return result == (int) result && result != 0 ? (Number) (int) result : (Number) result;
    }

    static Number negate(Number number) {
        if (number instanceof Exact exact) {
            return exact.negate();
        }
        return number instanceof Real ? Real.of(-number.doubleValue()) : ScriptRuntime.negate(number);
    }

    /** Below, at or above zero as the left number is to the right one; NaN if one of them is. */
    static double compare(Number left, Number right) {

        if (!isExact(left) && !isExact(right)) {
            return left.doubleValue() == right.doubleValue() ? 0 : left.doubleValue() - right.doubleValue();
        }
        return isFinite(left) && isFinite(right)
                ? Exact.of(left).compareTo(Exact.of(right))
                : roughly(left) - roughly(right);
    }

    /** An integer as one of JavaScript's own numbers, if it fits. */
    static Number plain(Exact number) {
        if (number.isIntegral()) {
            BigInteger whole = number.toDecimal().toBigInteger();
            return whole.bitLength() < Long.SIZE ? of(whole.longValue()) : Exact.integer(whole);
        }
        return number;
    }

    private static double floating(int operator, double left, double right) {
        return switch (operator) {
            case Token.ADD -> left + right;
            case Token.SUB -> left - right;
            case Token.MUL -> left * right;
            case Token.DIV -> left / right;
            case Token.MOD -> left % right;
            default -> Math.pow(left, right);
        };
    }

    private static Number exactly(int operator, Number left, Number right) {
        if (!isFinite(left) || !isFinite(right)) {
            return floating(operator, roughly(left), roughly(right));
        }
        Exact first = Exact.of(left);
        Exact second = Exact.of(right);
        boolean bigInts = left instanceof BigInteger && right instanceof BigInteger;
        if (second.signum() == 0 && (operator == Token.DIV || operator == Token.MOD)) {
            return bigInts ? ScriptRuntime.divide(left, right) : (Number) floating(operator, first.signum(), 0);
        } else if (operator == Token.EXP && (!second.isWhole() || (first.signum() == 0 && second.signum() < 0))) {
            return Real.of(Math.pow(first.doubleValue(), second.doubleValue()));
        }
        Exact result = switch (operator) {
            case Token.ADD -> first.plus(second);
            case Token.SUB -> first.plus(second.negate());
            case Token.MUL -> first.times(second);
            case Token.DIV -> first.dividedBy(second);
            case Token.MOD -> first.remainder(second);
            default -> first.power(Math.max(second.intValue(), -Integer.MAX_VALUE));
        };
        return bigInts ? result.round(0, RoundingMode.DOWN).toDecimal().toBigInteger() : plain(result);
    }

    private static boolean isFinite(Number number) {
        return isExact(number) || Double.isFinite(number.doubleValue());
    }

    private static boolean isExact(Number number) {
        return number instanceof Exact || number instanceof BigInteger;
    }

    /** Enough of a number for arithmetic with NaN or an infinity. */
    private static double roughly(Number number) {
        return number instanceof Exact exact ? exact.signum() : number.doubleValue();
    }
}
