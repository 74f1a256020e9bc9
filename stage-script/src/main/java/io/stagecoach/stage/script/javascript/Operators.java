package io.stagecoach.stage.script.javascript;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.ConsString;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.SerializableCallable;
import org.mozilla.javascript.Token;

/** The functions that {@link OperatorCalls} puts in the place of JavaScript's operators; for one scope. */
final class Operators {
    /** Starts the name of each. */
    static final String PREFIX = "__operator_";

    private static final int SHORT_TEXT = 256;
    private static final int MAX_TEXT = 1 << 29;

    private final ScriptableObject scope;

    /** What the latest {@code test}, {@code step} or {@code reference} was given or read. */
    private @Nullable Object last;

    private record Reference(Object object, Object key) {}

    private Operators(ScriptableObject scope) {
        this.scope = scope;
    }

    static void install(ScriptableObject scope) {
        Operators operators = new Operators(scope);
        operators.defineArithmetic();
        operators.defineComparisons();
        operators.defineUpdates();
        operators.defineConversions();
    }

    /** The name of the function for an operator's {@link Token}. */
    static String nameOf(int operator) {
        return String.valueOf(operator);
    }

    /** What JavaScript makes of a value where it wants text. */
    static String text(@Nullable Object value) {
        return value instanceof Exact exact ? exact.toText() : ScriptRuntime.toString(value);
    }

    private void defineArithmetic() {
        define(nameOf(Token.ADD), (cx, at, self, args) -> add(args[0], args[1]));
        define(nameOf(Token.STRING_CONCAT), (cx, at, self, args) -> join(args[0], args[1]));
        for (int operator : new int[] {Token.SUB, Token.MUL, Token.DIV, Token.MOD, Token.EXP}) {
            define(
                    nameOf(operator),
                    (cx, at, self, args) -> Numbers.apply(operator, Numbers.from(args[0]), Numbers.from(args[1])));
        }
        define(nameOf(Token.NEG), (cx, at, self, args) -> Numbers.negate(Numbers.from(args[0])));
        define(nameOf(Token.POS), (cx, at, self, args) -> number(args[0]));
    }

    private void defineComparisons() {
        for (int operator :
                new int[] {Token.EQ, Token.NE, Token.SHEQ, Token.SHNE, Token.LT, Token.LE, Token.GT, Token.GE}) {
            define(nameOf(operator), (cx, at, self, args) -> compare(operator, args[0], args[1]));
        }
        define("test", (cx, at, self, args) -> {
            last = args[0];
            return args[0] instanceof Exact exact ? exact.signum() != 0 : ScriptRuntime.toBoolean(args[0]);
        });
        define("last", (cx, at, self, args) -> last);
    }

    private void defineUpdates() {
        define("step", (cx, at, self, args) -> {
            Number old = Numbers.from(args[0]);
            last = old;
            Number step = (Number) args[1];
            return Numbers.apply(
                    Token.ADD, old, old instanceof BigInteger ? BigInteger.valueOf(step.intValue()) : step);
        });
        define("reference", (cx, at, self, args) -> {
            Object key = key(args[1]);
            last = ScriptRuntime.getObjectElem(args[0], key, cx, scope);
            return new Reference(args[0], key);
        });
        define("store", (cx, at, self, args) -> {
            Reference reference = (Reference) args[0];
            Object old = last;
            ScriptRuntime.setObjectElem(reference.object(), reference.key(), args[1], cx, scope);
            last = old;
            return args[1];
        });
    }

    private void defineConversions() {
        define("key", (cx, at, self, args) -> key(args[0]));
        define("text", (cx, at, self, args) -> args[0] instanceof Exact exact ? exact.toText() : args[0]);
        define(
                "receiver",
                (cx, at, self, args) -> args[0] instanceof Exact exact ? Builtins.methodsOf(exact, scope) : args[0]);
    }

    private void define(String name, SerializableCallable body) {
        scope.defineProperty((PREFIX + name).intern(), new LambdaFunction(scope, 0, body), ScriptableObject.DONTENUM);
    }

    private static Number number(@Nullable Object value) {
        return value instanceof BigInteger big ? Numbers.plain(Exact.integer(big)) : Numbers.from(value);
    }

    /** Equal numbers name the same property, whatever their scale. */
    private static Object key(Object value) {
        return value instanceof Exact exact
                ? new BigDecimal(exact.toText()).stripTrailingZeros().toPlainString()
                : value;
    }

    private static Object add(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Number first && right instanceof Number second) {
            return Numbers.apply(Token.ADD, first, second);
        }
        Object first = left instanceof String ? left : ScriptRuntime.toPrimitive(left);
        Object second = right instanceof String ? right : ScriptRuntime.toPrimitive(right);
        return first instanceof CharSequence || second instanceof CharSequence
                ? join(first, second)
                : Numbers.apply(Token.ADD, Numbers.from(first), Numbers.from(second));
    }

    private static CharSequence join(@Nullable Object left, @Nullable Object right) {
        CharSequence first = characters(left);
        CharSequence second = characters(right);
        long length = (long) first.length() + second.length();
        if (length > MAX_TEXT) {
            throw new OutOfMemoryError();
        }
        return length <= SHORT_TEXT ? first.toString().concat(second.toString()) : new ConsString(first, second);
    }

    private static CharSequence characters(@Nullable Object value) {
        if (value instanceof String || value instanceof ConsString) {
            return (CharSequence) value;
        }
        return value instanceof Integer number ? number.toString() : text(value);
    }

    private static boolean compare(int operator, @Nullable Object left, @Nullable Object right) {
        if (left instanceof Exact || right instanceof Exact) {
            return holds(operator, order(operator, left, right));

        } else if (left instanceof String first && right instanceof String second) {
            return holds(operator, first.compareTo(second));
        } else if ((left instanceof Integer || left instanceof String)
                && (right instanceof Integer || right instanceof String)) {
            return holds(operator, order(operator, left, right));
        }
        return switch (operator) {
            case Token.EQ -> ScriptRuntime.eq(left, right);
            case Token.NE -> !ScriptRuntime.eq(left, right);
            case Token.SHEQ -> ScriptRuntime.shallowEq(left, right);
            case Token.SHNE -> !ScriptRuntime.shallowEq(left, right);
            default -> ScriptRuntime.compare(left, right, operator);
        };
    }

    /** NaN stands for values that are neither equal nor ordered. */
    private static double order(int operator, @Nullable Object left, @Nullable Object right) {
        boolean comparable = switch (operator) {
            case Token.SHEQ, Token.SHNE -> left instanceof Number && right instanceof Number;
            case Token.EQ, Token.NE -> left != null && right != null;
            default -> true;
        };
        return comparable ? Numbers.compare(Numbers.from(left), Numbers.from(right)) : Double.NaN;
    }

    private static boolean holds(int operator, double order) {
        return switch (operator) {
            case Token.EQ, Token.SHEQ -> order == 0;
            case Token.NE, Token.SHNE -> order != 0;
            case Token.LT -> order < 0;
            case Token.LE -> order <= 0;
            case Token.GT -> order > 0;
            default -> order >= 0;
        };
    }
}
