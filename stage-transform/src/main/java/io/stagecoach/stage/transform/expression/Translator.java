package io.stagecoach.stage.transform.expression;

import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.transform.columns.TypeNames;
import io.stagecoach.stage.transform.relational.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExtractExpression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.TimezoneExpression;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.arithmetic.Addition;
import net.sf.jsqlparser.expression.operators.arithmetic.Concat;
import net.sf.jsqlparser.expression.operators.arithmetic.Division;
import net.sf.jsqlparser.expression.operators.arithmetic.Modulo;
import net.sf.jsqlparser.expression.operators.arithmetic.Multiplication;
import net.sf.jsqlparser.expression.operators.arithmetic.Subtraction;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.expression.operators.relational.RegExpMatchOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns a tree into typed nodes. It knows a fixed set of constructs, and refuses whatever else the parser reads. */
final class Translator {
    private static final int MAX_DEPTH = 200;
    private static final List<String> COMPARISONS = List.of("=", "<>", "!=", "<", "<=", ">", ">=");

    private final Syntax syntax;
    private final Function<String, Node> fields;
    private final Typing typing;
    private final Logic logic;
    private final Arithmetic arithmetic;
    private final Texts texts;
    private final Times times;
    private final Sums sums;
    private int depth;

    Translator(Syntax syntax, Function<String, Node> fields, Times times) {
        this.syntax = syntax;
        this.fields = fields;
        this.times = times;
        typing = times.typing();
        logic = new Logic(typing);
        arithmetic = new Arithmetic(typing);
        texts = new Texts(typing);
        sums = new Sums(this::translate, syntax, arithmetic, times);
    }

    /** @throws Refusal which names the part at fault */
    Node translate(Expression part) {
        if (++depth > MAX_DEPTH) {
            throw new Refusal("the expression is more than " + MAX_DEPTH + " operations deep");
        }
        try {
            return part instanceof BinaryExpression binary ? binary(binary) : predicate(part);
        } catch (IllegalArgumentException | ValueException e) {
            throw new Refusal("in " + syntax.show(part) + ": " + e.getMessage());
        } finally {
            depth--;
        }
    }

    /** An expression that has no meaning for the types of its fields. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }

    private Node binary(BinaryExpression part) {
        Expression left = part.getLeftExpression();
        Expression right = part.getRightExpression();
        String operator = StringUtils.deleteWhitespace(part.getStringExpression());
        if (part instanceof AndExpression) {
            return logic.and(chain(part));
        } else if (part instanceof OrExpression) {
            return logic.or(chain(part));
        } else if (part instanceof ComparisonOperator && COMPARISONS.contains(operator)) {
            return logic.compare(operator, translate(left), translate(right));
        } else if (part instanceof IsDistinctExpression distinct) {
            return negated(!distinct.isNot(), logic.isSame(translate(left), translate(right)));
        } else if (part instanceof Addition || part instanceof Subtraction) {
            return sums.sum(operator.charAt(0), left, right);
        } else if (part instanceof Multiplication || part instanceof Division || part instanceof Modulo) {
            return arithmetic.binary(operator.charAt(0), translate(left), translate(right));
        } else if (part instanceof Concat) {
            return texts.concatenate(translate(left), translate(right));
        } else if (part instanceof RegExpMatchOperator) {
            return negated(
                    operator.startsWith("!"),
                    texts.contains(translate(left), translate(right), operator.endsWith("*")));
        } else if (part instanceof LikeExpression like && !like.isUseBinary()) {
            return negated(like.isNot(), like(like, translate(left), translate(right)));
        }
        throw unsupported();
    }

    /** The operands of a run of one operator, which adds no depth. */
    private List<Node> chain(BinaryExpression last) {
        Deque<Expression> operands = new ArrayDeque<>();
        Expression rest = last;
        while (rest instanceof BinaryExpression link && link.getClass() == last.getClass()) {
            operands.addFirst(link.getRightExpression());
            rest = link.getLeftExpression();
        }
        operands.addFirst(rest);
        return all(operands);
    }

    private Node like(LikeExpression like, Node value, Node pattern) {
        String escape =
                like.getEscape() == null ? "\\" : translate(like.getEscape()).constantText("the escape");
        return switch (like.getLikeKeyWord().name()) {
            case "LIKE" -> texts.like(value, pattern, escape, false);
            case "ILIKE" -> texts.like(value, pattern, escape, true);
            case "REGEXP", "RLIKE" -> texts.contains(value, pattern, false);
            default -> throw unsupported();
        };
    }

    private Node predicate(Expression part) {
        if (part instanceof NotExpression not && !not.isExclamationMark()) {
            return logic.not(translate(not.getExpression()));
        } else if (part instanceof IsNullExpression test) {
            return negated(test.isNot() || test.isUseNotNull(), logic.isNull(translate(test.getLeftExpression())));
        } else if (part instanceof IsBooleanExpression test) {
            return negated(test.isNot(), logic.isTrue(negated(!test.isTrue(), translate(test.getLeftExpression()))));
        } else if (part instanceof Between range && !range.isUsingSymmetric()) {
            Node value = translate(range.getLeftExpression());
            return negated(
                    range.isNot(),
                    logic.and(List.of(
                            logic.compare(">=", value, translate(range.getBetweenExpressionStart())),
                            logic.compare("<=", value, translate(range.getBetweenExpressionEnd())))));
        } else if (part instanceof InExpression in
                && in.getRightExpression() instanceof ParenthesedExpressionList<?> list) {
            return negated(in.isNot(), logic.in(translate(in.getLeftExpression()), all(list)));
        }
        return term(part);
    }

    private Node term(Expression part) {
        if (part instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
            return translate(list.get(0));
        } else if (part instanceof net.sf.jsqlparser.schema.Column column) {
            return field(column);
        } else if (part instanceof SignedExpression sign && sign.getSign() != '~') {
            return sign.getExpression() instanceof LongValue digits
                    ? Literals.number(sign.getSign() + digits.getStringValue())
                    : sums.signed(sign.getSign(), translate(sign.getExpression()));
        } else if (part instanceof CaseExpression choice) {
            return choice(choice);
        } else if (part instanceof CastExpression cast && cast.getColDataType() != null && cast.getFormat() == null) {
            Type type = TypeNames.parse(cast.getColDataType().toString());
            Node value = translate(cast.getLeftExpression());
            return cast.keyword == null || cast.keyword.equalsIgnoreCase("cast")
                    ? typing.cast(value, type)
                    : typing.tryCast(value, type);
        } else if (part instanceof ExtractExpression extract) {
            String name = extract.getName();
            return times.part(
                    name.startsWith("'") ? syntax.quoted(name).text() : name, translate(extract.getExpression()));
        } else if (part instanceof TimezoneExpression zoned) {
            return all(zoned.getTimezoneExpressions()).stream()
                    .reduce(translate(zoned.getLeftExpression()), times::atZone);
        }
        Written call = Written.call(part);
        return call == null
                ? Literals.read(part, syntax, typing)
                : function(new Call(call.name(), all(call.arguments()), typing));
    }

    private Node field(net.sf.jsqlparser.schema.Column column) {
        String name = column.getColumnName();
        if (!column.toString().equals(name)) {
            throw new IllegalArgumentException("a field whose name holds a dot or bracket goes in double quotes");
        } else if (name.equalsIgnoreCase("localtimestamp")) {
            return function(new Call("localtimestamp", List.of(), typing));
        }
        return fields.apply(name.startsWith("\"") ? syntax.quoted(name).text() : name);
    }

    private Node choice(CaseExpression choice) {
        Node subject = choice.getSwitchExpression() == null ? null : translate(choice.getSwitchExpression());
        List<Node> conditions = new ArrayList<>();
        List<Node> results = new ArrayList<>();
        for (WhenClause clause : choice.getWhenClauses()) {
            Node when = translate(clause.getWhenExpression());
            conditions.add(subject == null ? when : logic.compare("=", subject, when));
            results.add(translate(clause.getThenExpression()));
        }
        results.add(choice.getElseExpression() == null ? Node.literal(null) : translate(choice.getElseExpression()));
        return logic.choose(conditions, results);
    }

    private Node function(Call call) {
        return Stream.<Function<Call, @Nullable Node>>of(
                        logic::function, arithmetic::function, texts::function, times::function)
                .map(family -> family.apply(call))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "there is no function \"" + call.name() + "\"." + Names.offer(call.name(), functionNames())));
    }

    static List<String> functionNames() {
        return List.of(StringUtils.split(String.join(" ", Logic.NAMES, Arithmetic.NAMES, Texts.NAMES, Times.NAMES)));
    }

    private List<Node> all(Collection<? extends Expression> parts) {
        List<Node> nodes = new ArrayList<>();
        for (Expression part : parts) {
            nodes.add(translate(part));
        }
        return nodes;
    }

    private Node negated(boolean not, Node condition) {
        return not ? logic.not(condition) : condition;
    }

    static IllegalArgumentException unsupported() {
        return new IllegalArgumentException("this part of SQL is not supported in an expression");
    }
}
