package io.stagecoach.api;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a number as people type it. */
final class TypedNumber {
    private static final Pattern PLAIN = Pattern.compile("(\\d++[.,]?+\\d*+|[.,]\\d++)(e[+-]?\\d++)?");
    private static final Pattern GROUPED =
            Pattern.compile("([1-9]\\d{0,2}([,. '])\\d{3}(?:\\2\\d{3})*+)(?:(?!\\2)[.,](\\d++))?");
    private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");

    private TypedNumber() {}

    /** A {@code Long}, {@code BigDecimal} or {@code Double} that is yet to be fitted to the type. */
    static Object parse(String text, Type type) {
        String body = text.toLowerCase(Locale.ROOT);
        boolean negative = true;
        if (body.startsWith("(") && body.endsWith(")")) {
            body = body.substring(1, body.length() - 1);
        } else if (body.startsWith("-")) {
            body = body.substring(1);
        } else if (body.endsWith("-")) {
            body = body.substring(0, body.length() - 1);
        } else {
            negative = false;
            body = body.startsWith("+") ? body.substring(1) : body;
        }
        return switch (body) {
            case "nan" -> Double.NaN;
            case "inf", "infinity" -> negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            default -> toNumber(withoutSeparators(body, negative ? "-" : ""), type);
        };
    }

    private static String withoutSeparators(String body, String sign) {
        if (AMBIGUOUS.matcher(body).matches()) {
            throw new ValueException("it could be " + sign + body.replace(",", "") + " or " + sign
                    + body.replace(',', '.') + "; set `types` and `decimalSeparator` on the file-source");
        } else if (PLAIN.matcher(body).matches() && !body.endsWith(",")) {
            return sign + body.replace(',', '.');
        }
        Matcher grouped = GROUPED.matcher(body);
        if (!grouped.matches()) {
            throw new ValueException("it is not a number");
        }
        String fraction = grouped.group(3);
        return sign + grouped.group(1).replace(grouped.group(2), "") + (fraction == null ? "" : "." + fraction);
    }

    private static Object toNumber(String plain, Type type) {
        BigDecimal number;
        try {
            number = new BigDecimal(plain);
        } catch (NumberFormatException hugeExponent) {
            throw Numbers.outOfRange();
        }
        boolean single = type.kind() == Type.Kind.FLOAT;
        if (single || type.kind() == Type.Kind.DOUBLE) {
            if (number.signum() == 0) {
                return plain.startsWith("-") ? -0.0 : 0.0;
            } else if (plain.contains("e")) {
                return Numbers.round(number, single);
            } else if (!plain.contains(".") && number.toBigInteger().bitLength() < Long.SIZE) {
                return number.longValue();
            }
        }
        return number;
    }
}
