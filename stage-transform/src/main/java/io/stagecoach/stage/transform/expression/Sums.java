package io.stagecoach.stage.transform.expression;

import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.columns.TypeNames;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.IntervalExpression;
import net.sf.jsqlparser.expression.operators.arithmetic.Concat;
import org.apache.commons.lang3.StringUtils;

/** Translates {@code +} and {@code -}, whose meaning depends on whether they meet numbers, dates or intervals. */
final class Sums {
    private static final int MAX_WORDS = 200;

    private final Function<Expression, Node> translator;
    private final Syntax syntax;
    private final Arithmetic arithmetic;
    private final Times times;
    private final Typing typing;

    Sums(Function<Expression, Node> translator, Syntax syntax, Arithmetic arithmetic, Times times) {
        this.translator = translator;
        this.syntax = syntax;
        this.arithmetic = arithmetic;
        this.times = times;
        typing = times.typing();
    }

    Node sum(char operator, Expression leftPart, Expression rightPart) {
        if (leftPart instanceof Concat) {
            throw new IllegalArgumentException(
                    "databases differ on whether || or " + operator + " comes first; add parentheses");
        } else if (rightPart instanceof IntervalExpression interval) {
            return moved(translator.apply(leftPart), operator, interval);
        } else if (leftPart instanceof IntervalExpression interval && operator == '+') {
            return moved(translator.apply(rightPart), operator, interval);
        }
        Node left = translator.apply(leftPart);
        Node right = translator.apply(rightPart);
        if (left.kind() == Type.Kind.DATE
                && (TypeNames.isNumber(right.type()) || (operator == '+' && right.isPliable()))) {
            return times.add("day", signed(operator, right), left);
        } else if (operator == '+' && right.kind() == Type.Kind.DATE && TypeNames.isNumber(left.type())) {
            return times.add("day", left, right);
        } else if (operator == '-'
                && (left.kind() == Type.Kind.DATE || right.kind() == Type.Kind.DATE)
                && Stream.of(left, right).allMatch(end -> end.kind() == Type.Kind.DATE || end.isPliable())) {
            return times.between("day", typing.cast(right, Type.DATE), typing.cast(left, Type.DATE));
        } else if (TypeNames.isTemporal(left.type()) && !right.isUntypedNull()) {
            throw new IllegalArgumentException("add an interval, as in t + interval '1' hour, or use date_diff");
        }
        return TypeNames.isTemporal(left.type()) ? right : arithmetic.binary(operator, left, right);
    }

    private Node moved(Node value, char operator, IntervalExpression interval) {
        if (interval.getExpression() instanceof IntervalExpression inner && !inner.isUsingIntervalKeyword()) {
            // The parser reads "interval n day" as an interval of "n day".
            return moved(value, operator, inner);
        }
        String amount = interval.getParameter();
        String unit = Objects.toString(interval.getIntervalQualifier(), interval.getIntervalType());
        if (interval.getExpression() != null) {
            return times.add(
                    Objects.toString(unit, ""), signed(operator, translator.apply(interval.getExpression())), value);
        }
        String written = amount.startsWith("'") ? syntax.quoted(amount).text() : amount;
        String[] words = StringUtils.split(unit == null ? written : written + " " + unit);
        if (words.length == 0
                || words.length % 2 != 0
                || words.length > MAX_WORDS
                || (unit != null && words.length > 2)) {
            throw new IllegalArgumentException("write an interval like interval '3' day or interval '1 day 2 hours'");
        }
        Node result = value;
        for (int index = 0; index < words.length; index += 2) {
            result = times.add(words[index + 1], signed(operator, Node.literal(words[index])), result);
        }
        return result;
    }

    Node signed(char sign, Node number) {
        return sign == '-' ? arithmetic.binary('-', Node.literal(0L), number) : typing.number(number);
    }
}
