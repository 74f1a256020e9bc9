package io.stagecoach.stage.transform.expression;

import io.stagecoach.stage.transform.columns.TypeNames;
import java.math.BigDecimal;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.IntervalExpression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.StringValue;
import org.apache.commons.lang3.StringUtils;

/** The constants of an expression. */
final class Literals {
    /** Numbers that read back as they are written, so that a code such as 007 is not among them. */
    private static final String PLAIN_NUMBER = "0|-?([1-9]\\d{0,99}(\\.\\d{1,99})?|0\\.\\d{1,99})";

    private Literals() {}

    static Node read(Expression part, Syntax syntax, Typing typing) {
        if (part instanceof NullValue) {
            return Node.literal(null);
        } else if (part instanceof BooleanValue truth) {
            return Node.literal(truth.getValue());
        } else if (part instanceof LongValue || part instanceof DoubleValue) {
            return number(part.toString());
        } else if (part instanceof StringValue string
                && string.getPrefix() == null
                && string.getQuoteStr().equals("'")) {
            Syntax.Quoted quoted = syntax.quoted(string.getValue());
            return quoted.bare() && quoted.text().matches(PLAIN_NUMBER)
                    ? number(quoted.text())
                    : Node.literal(quoted.text());
        } else if (part instanceof DateTimeLiteralExpression time) {
            return typing.cast(
                    Node.literal(syntax.quoted(time.getValue()).text()),
                    TypeNames.parse(time.getType().name()));
        } else if (part instanceof IntervalExpression) {
            throw new IllegalArgumentException("an interval can only be added to a date or time, or taken from one");
        }
        throw Translator.unsupported();
    }

    /** A bigint if it is all digits and fits one, else a decimal. */
    static Node number(String text) {
        BigDecimal number = Decimals.bounded(new BigDecimal(text));
        return Node.literal(StringUtils.containsAny(text, ".eE") ? number : number.toBigIntegerExact());
    }
}
