package io.stagecoach.stage.transform.expression;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.TimeKeyExpression;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A call of a function, with SQL's special spellings brought to a name and a list of arguments. */
record Written(String name, List<Expression> arguments) {
    /** The words that may stand before the arguments of a function. */
    private static final Set<String> WORDED = Set.of(
            "substring from", "substring from for", "position in", "overlay placing from", "overlay placing from for");

    /** Null if the part is no call. */
    static @Nullable Written call(Expression part) {
        if (part instanceof TimeKeyExpression key) {
            return new Written(StringUtils.strip(key.getStringValue(), "() ").toLowerCase(Locale.ROOT), List.of());
        } else if (part instanceof TrimFunction trim) {
            return trim(trim);
        }
        return part instanceof net.sf.jsqlparser.expression.Function function ? function(function) : null;
    }

    private static Written trim(TrimFunction trim) {
        List<Expression> arguments = new ArrayList<>(Stream.of(trim.getExpression(), trim.getFromExpression())
                .filter(Objects::nonNull)
                .toList());
        if (trim.isUsingFromKeyword()) {
            Collections.reverse(arguments);
        }
        TrimFunction.TrimSpecification side = trim.getTrimSpecification();
        String name = side == TrimFunction.TrimSpecification.LEADING
                ? "ltrim"
                : side == TrimFunction.TrimSpecification.TRAILING ? "rtrim" : "trim";
        return new Written(name, arguments);
    }

    private static Written function(net.sf.jsqlparser.expression.Function function) {
        String name = function.getName().toLowerCase(Locale.ROOT);
        ExpressionList<?> arguments = function.getParameters();
        if (function.getNamedParameters() != null) {
            arguments = function.getNamedParameters();
            String words =
                    name + " " + StringUtils.join(function.getNamedParameters().getNames(), ' ');
            if (!WORDED.contains(StringUtils.normalizeSpace(words).toLowerCase(Locale.ROOT))) {
                throw Translator.unsupported();
            }
        }
        // Anything further, such as DISTINCT or ORDER BY, shows in the call's text.
        String list = function.getNamedParameters() == null
                ? "(" + Objects.toString(arguments, "") + ")"
                : String.valueOf(arguments);
        if (!function.toString().equals(function.getName() + list)) {
            throw Translator.unsupported();
        }
        return new Written(name, arguments == null ? List.of() : List.copyOf(arguments));
    }
}
