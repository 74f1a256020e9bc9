package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Column;
import io.stagecoach.api.Type;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Bit strings travel as their digits, and stand for a binary number wherever a number meets them. */
public final class BitStrings {
    private BitStrings() {}

    public static Type type(long width) {
        return Type.database("bit(" + width + ")");
    }

    public static boolean is(Type type) {
        String name = type.databaseName();
        return (name.startsWith("bit(") || name.startsWith("bit varying")) && !name.endsWith("]");
    }

    /** The values, as numbers if they are bits that meet a number, and as bits if they are numbers that meet bits. */
    public static Column meet(Column values, Type wanted) {
        if (is(values.type()) && isNumber(wanted)) {
            return Columns.map(values, Type.DECIMAL, bits -> bits.equals("") ? BigDecimal.ZERO : number(bits));
        }
        if (is(wanted)
                && (values.type().kind() == Type.Kind.INTEGER || values.type().equals(Type.BOOLEAN))) {
            return Columns.map(values, wanted, value -> {
                long number = value instanceof Boolean truth ? (truth ? 1 : 0) : (Long) value;
                return pad(Long.toString(number, 2), wanted.databaseName().startsWith("bit(") ? width(wanted) : 0);
            });
        }
        return values;
    }

    /** How many digits a type of fixed width has. */
    public static int width(Type type) {
        String name = type.databaseName();
        return Integer.parseInt(name.substring(name.indexOf('(') + 1, name.length() - 1));
    }

    public static String pad(String digits, int width) {
        return "0".repeat(Math.max(width - digits.length(), 0)) + digits;
    }

    public static BigDecimal number(Object digits) {
        return new BigDecimal(new BigInteger((String) digits, 2));
    }

    public static boolean isNumber(Type type) {
        Type.Kind kind = type.kind();
        return kind == Type.Kind.INTEGER
                || kind == Type.Kind.DECIMAL
                || kind == Type.Kind.FLOAT
                || kind == Type.Kind.DOUBLE;
    }
}
