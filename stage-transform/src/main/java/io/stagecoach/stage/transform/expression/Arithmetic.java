package io.stagecoach.stage.transform.expression;

import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The operators and functions on numbers. */
record Arithmetic(Typing typing) {
    /** Stands for {@code div}, beside the characters of the other operators. */
    static final char WHOLE_QUOTIENT = 'd';

    static final String NAMES = "abs sign round trunc floor ceil ceiling mod div power sqrt exp ln log10";

    Node binary(char operator, Node left, Node right) {
        List<Node> operands = typing.alike(List.of(typing.number(left), typing.number(right)));
        Type type = operands.get(0).type();
        if (type.equals(Type.DOUBLE)) {
            return Node.strict(
                    type,
                    operands,
                    (values, row, out, faults) ->
                            out.addDouble(onDoubles(operator, values[0].floating(row), values[1].floating(row))));
        } else if (type.equals(Type.BIGINT) && operator != '/') {
            return Node.strict(
                    type,
                    operands,
                    (values, row, out, faults) ->
                            out.addPacked(onIntegers(operator, values[0].packed(row), values[1].packed(row))));
        }
        return Node.strict(
                Type.DECIMAL,
                operands.stream().map(node -> typing.cast(node, Type.DECIMAL)).toList(),
                (values, row, out, faults) -> Decimals.calculate(operator, values[0], values[1], row, out));
    }

    static long onIntegers(char operator, long left, long right) {
        requireDivisor(operator, right == 0);
        return switch (operator) {
            case '+' -> Math.addExact(left, right);
            case '-' -> Math.subtractExact(left, right);
            case '*' -> Math.multiplyExact(left, right);
            case '%' -> left % right;
            default -> right == -1 ? Math.negateExact(left) : left / right;
        };
    }

    private static double onDoubles(char operator, double left, double right) {
        requireDivisor(operator, right == 0);
        double result = switch (operator) {
            case '+' -> left + right;
            case '-' -> left - right;
            case '*' -> left * right;
            case '/' -> left / right;
            case '%' -> left % right;
            default -> left / right < 0 ? Math.ceil(left / right) : Math.floor(left / right);
        };
        return Double.isFinite(left) && Double.isFinite(right) ? finite(result) : result;
    }

    static void requireDivisor(char operator, boolean zero) {
        if (zero && (operator == '/' || operator == '%' || operator == WHOLE_QUOTIENT)) {
            throw new ValueException("division by zero");
        }
    }

    @Nullable
    Node function(Call call) {
        return switch (call.name()) {
            case "mod" -> binary('%', call.takes(2, 2).get(0), call.get(1));
            case "div" -> binary(WHOLE_QUOTIENT, call.takes(2, 2).get(0), call.get(1));
            case "abs" -> exact(call.takes(1, 1), (number, digits) -> number.abs());
            case "sign" -> exact(call.takes(1, 1), (number, digits) -> BigDecimal.valueOf(number.signum()));
            case "round" -> rounded(call.takes(1, 2), RoundingMode.HALF_UP);
            case "trunc" -> rounded(call.takes(1, 2), RoundingMode.DOWN);
            case "floor" -> rounded(call.takes(1, 1), RoundingMode.FLOOR);
            case "ceil", "ceiling" -> rounded(call.takes(1, 1), RoundingMode.CEILING);
            case "power" -> call.of(Type.DOUBLE, "dd", given -> finite(Math.pow((Double) given[0], (Double) given[1])));
            case "sqrt" -> call.of(Type.DOUBLE, "d", given -> finite(Math.sqrt((Double) given[0])));
            case "exp" -> call.of(Type.DOUBLE, "d", given -> finite(Math.exp((Double) given[0])));
            case "ln" -> call.of(Type.DOUBLE, "d", given -> finite(Math.log((Double) given[0])));
            case "log10" -> call.of(Type.DOUBLE, "d", given -> finite(Math.log10((Double) given[0])));
            default -> null;
        };
    }

    private Node rounded(Call call, RoundingMode mode) {
        return exact(call, (number, digits) -> {
            if (digits < -Decimals.MAX_DIGITS || digits > Decimals.MAX_DIGITS) {
                throw new ValueException("a number can be rounded to " + Decimals.MAX_DIGITS + " digits at most");
            }
            return number.setScale(digits.intValue(), mode);
        });
    }

    /** Works on any number as a decimal, and gives the result the number's type. */
    private Node exact(Call call, BiFunction<BigDecimal, Long, BigDecimal> function) {
        Node number = typing.number(call.get(0));
        Node digits = call.size() > 1 ? typing.integer(call.get(1)) : Node.literal(0L);
        return Node.call(number.type(), List.of(number, digits), given -> {
            Long places = (Long) given[1];
            if (given[0] instanceof Long whole) {
                return function.apply(BigDecimal.valueOf(whole), places).longValueExact();
            } else if (given[0] instanceof Double floating) {
                return Double.isFinite(floating)
                        ? finite(function.apply(BigDecimal.valueOf(floating), places)
                                .doubleValue())
                        : floating.doubleValue();
            }
            return function.apply(Decimals.bounded((BigDecimal) given[0]), places);
        });
    }

    private static double finite(double result) {
        if (!Double.isFinite(result)) {
            throw new ValueException("the result is undefined or out of range");
        }
        return result;
    }
}
