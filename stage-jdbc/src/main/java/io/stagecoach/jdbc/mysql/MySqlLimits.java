package io.stagecoach.jdbc.mysql;

import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.BitStrings;
import io.stagecoach.jdbc.dialect.Columns;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the values that MySQL can't hold, above all those that it would change in silence even in strict mode. */
final class MySqlLimits {
    private static final String OUT_OF_RANGE = "it is out of range";
    private static final int FIRST_YEAR = 1901;
    private static final int LAST_YEAR = 2155;
    private static final int LAST_DATE_YEAR = 9999;

    private static final int DOUBLE_DIGITS = 17;
    private static final int LONGEST_DOUBLE = 1000;
    private static final Pattern JSON_STRING_OR_NUMBER =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|(-?\\d[\\d.eE+-]*+)");

    private MySqlLimits() {}

    static Column fit(Column given, TableColumn column, Conversion conversion, Conversion.Failures failures) {
        String declared = column.declared();
        String base = MySqlTypes.base(declared);
        if (base.equals("time") && given.type().databaseName().startsWith("interval")) {
            // TIME is a duration as well, and the server reads the hours, minutes and seconds of one.
            Columns.require(
                    given, text -> ((String) text).matches("-?\\d+:\\d\\d:[\\d.]+"), "it has days or months", failures);
            return given;
        }
        if (column.type().equals(TypeChooser.WIDEST_DECIMAL)) {
            Columns.require(
                    conversion.convert(given, Type.DECIMAL, failures),
                    MySqlLimits::fitsWidest,
                    "it has more than 30 digits after the point",
                    failures);
        }
        Column values = conversion.convert(given, column.type(), failures);
        switch (base) {
            case "json" ->
                Columns.require(
                        values,
                        json -> keepsNumbers((String) json),
                        "MySQL's JSON would round a number in it",
                        failures);
            case "tinyint" -> requireBits(values, 8, declared, failures);
            case "smallint" -> requireBits(values, 16, declared, failures);
            case "mediumint" -> requireBits(values, 24, declared, failures);
            case "int" -> requireBits(values, 32, declared, failures);
            case "year" -> Columns.require(values, year -> isYear((Long) year), OUT_OF_RANGE, failures);
            case "float", "double", "decimal", "bigint" ->
                Columns.require(values, MySqlLimits::isFinite, "MySQL has no such number", failures);
            case "date", "datetime", "timestamp" ->
                Columns.require(values, MySqlLimits::isDate, OUT_OF_RANGE, failures);
            case "bit" -> {
                Pattern bits = Pattern.compile("0*[01]{1," + BitStrings.width(column.type()) + "}");
                Columns.require(values, text -> bits.matcher((String) text).matches(), "it is not such bits", failures);
            }
            // A number that is no label would be taken for a label's place.
            case "enum", "set" ->
                Columns.require(
                        values,
                        text -> !((String) text).matches("\\s*\\+?\\d+\\s*") || declared.contains("'" + text + "'"),
                        "it is none of the labels",
                        failures);
            default -> {}
        }
        return values;
    }

    private static void requireBits(Column values, int bits, String declared, Conversion.Failures failures) {
        long least = MySqlTypes.unsigned(declared) ? 0 : -(1L << (bits - 1));
        long end = least + (1L << bits);
        for (int row = 0; row < values.size(); row++) {
            if (values.isPacked(row) && (values.packed(row) < least || values.packed(row) >= end)) {
                failures.failed(row, OUT_OF_RANGE);
            }
        }
    }

    private static boolean fitsWidest(Object value) {
        int most = TypeChooser.WIDEST_DECIMAL.scale();
        return !(value instanceof BigDecimal number)
                || number.scale() <= most
                || number.stripTrailingZeros().scale() <= most;
    }

    /** MySQL keeps a number in JSON as a 64-bit integer, or else as a double. */
    private static boolean keepsNumbers(String json) {
        for (Matcher token = JSON_STRING_OR_NUMBER.matcher(json); token.find(); ) {
            String text = token.group(1);
            if (text != null && !keepsNumber(text)) {
                return false;
            }
        }
        return true;
    }

    private static boolean keepsNumber(String text) {
        if (text.matches("-?\\d{1,20}")) {
            BigInteger whole = new BigInteger(text);
            if (whole.bitLength() < Long.SIZE + (whole.signum() < 0 ? 0 : 1)) {
                return true;
            }
        }
        double stored = Double.parseDouble(text);
        if (stored == 0 || Double.isInfinite(stored) || text.length() > LONGEST_DOUBLE) {
            return text.matches("-?[0.]+([eE].*)?");
        }
        BigDecimal written = new BigDecimal(text).stripTrailingZeros();
        return written.precision() <= DOUBLE_DIGITS
                && new BigDecimal(stored, new MathContext(written.precision())).compareTo(written) == 0;
    }

    private static boolean isYear(long year) {
        return year == 0 || (year >= FIRST_YEAR && year <= LAST_YEAR);
    }

    private static boolean isFinite(Object number) {
        return number instanceof BigDecimal || (number instanceof Number other && Double.isFinite(other.doubleValue()));
    }

    /** A special value with digits, such as a zero date, is for the server to judge. */
    private static boolean isDate(Object value) {
        if (value instanceof String special) {
            return Character.isDigit(special.charAt(0));
        }
        int year = value instanceof Instant instant
                ? instant.atOffset(ZoneOffset.UTC).getYear()
                : LocalDate.from((TemporalAccessor) value).getYear();
        return year >= 0 && year <= LAST_DATE_YEAR;
    }
}
