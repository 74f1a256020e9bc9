package io.stagecoach.stage.script.javascript;

import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.BaseFunction;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.NativeObject;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Token;

/** Teaches the standard functions that scripts apply to numbers to keep every digit. */
final class Builtins {
    /** Marks a number that passes through Rhino's JSON code as a string. These are not characters of any text. */
    private static final String MARK = "\uFDD0\uFDD1";

    private static final Pattern MARKED = Pattern.compile("\"" + MARK + "([-.\\d]+)\"");
    private static final Pattern STRING_OR_LONG_NUMBER =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|(?<![\\d.eE+-])(-?[1-9][\\d.]{15,}+|-?0\\.\\d{15,}+)(?![eE])");
    private static final Pattern LEADING_LONG_INTEGER = Pattern.compile("\\s*([-+]?\\d{16,1000})");
    private static final int MAX_DIGITS = 100;

    private final ScriptableObject scope;

    /** A function that may pass a call on to the one that it replaces. */
    private interface Replacement {
        @Nullable
        Object call(Object[] args, java.util.function.Function<Object[], Object> usual);
    }

    private Builtins(ScriptableObject scope) {
        this.scope = scope;
    }

    static void install(ScriptableObject scope) {
        Builtins builtins = new Builtins(scope);
        builtins.replaceMath((Scriptable) scope.get("Math", scope));
        builtins.replaceJson((Scriptable) scope.get("JSON", scope));
        for (Scriptable owner : List.of(scope, (Scriptable) scope.get("Number", scope))) {
            builtins.replaceParsing(owner);
        }
    }

    /** An object with the methods that spell a number. */
    static Scriptable methodsOf(Exact number, Scriptable scope) {
        NativeObject methods = new NativeObject();
        methods.put("toString", methods, new LambdaFunction(scope, 1, (cx, at, self, args) -> {
            int radix = args.length == 0 ? 10 : ScriptRuntime.toInt32(args[0]);
            if (radix == 10) {
                return number.toText();
            }
            return number.isWhole()
                    ? number.toDecimal().toBigInteger().toString(radix)
                    : ScriptRuntime.numberToString(number.doubleValue(), radix);
        }));
        methods.put("toFixed", methods, new LambdaFunction(scope, 1, (cx, at, self, args) -> {
            int digits = ScriptRuntime.toInt32(args, 0);
            if (digits < 0 || digits > MAX_DIGITS) {
                throw ScriptRuntime.rangeError("toFixed takes 0 to " + MAX_DIGITS + " digits");
            }
            return number.round(digits, RoundingMode.HALF_UP).toText();
        }));
        return methods;
    }

    private void replaceMath(Scriptable math) {
        forExact(math, "floor", number -> Numbers.plain(number.round(0, RoundingMode.FLOOR)));
        forExact(math, "ceil", number -> Numbers.plain(number.round(0, RoundingMode.CEILING)));
        forExact(math, "trunc", number -> Numbers.plain(number.round(0, RoundingMode.DOWN)));
        forExact(
                math,
                "round",
                number -> Numbers.plain(
                        number.round(0, number.signum() < 0 ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP)));
        forExact(math, "abs", number -> number.signum() < 0 ? number.negate() : number);
        forExact(math, "sign", Exact::signum);
        replace(
                math,
                "pow",
                (args, usual) -> args.length < 2
                        ? usual.apply(args)
                        : Numbers.apply(Token.EXP, Numbers.from(args[0]), Numbers.from(args[1])));
        replace(math, "max", (args, usual) -> extreme(args, 1, usual));
        replace(math, "min", (args, usual) -> extreme(args, -1, usual));
    }

    private static Object extreme(Object[] args, int sign, java.util.function.Function<Object[], Object> usual) {
        if (Arrays.stream(args).noneMatch(Exact.class::isInstance)) {
            return usual.apply(args);
        }
        Number best = Numbers.from(args[0]);
        for (Object arg : args) {
            Number number = Numbers.from(arg);
            double order = sign * Numbers.compare(number, best);
            if (Double.isNaN(order) && Double.isNaN(Numbers.compare(number, 0))) {
                return Double.NaN;
            }
            best = order > 0 ? number : best;
        }
        return best;
    }

    private void replaceParsing(Scriptable owner) {
        forExact(owner, "isNaN", number -> false);
        forExact(owner, "isFinite", number -> true);
        if (ScriptableObject.hasProperty(owner, "isInteger")) {
            forExact(owner, "isInteger", Exact::isWhole);
        }
        replace(
                owner,
                "parseFloat",
                (args, usual) -> args.length > 0
                                && (args[0] instanceof Exact || args[0] instanceof CharSequence)
                                && Numbers.from(args[0]) instanceof Exact exact
                        ? exact
                        : usual.apply(args));
        replace(owner, "parseInt", (args, usual) -> {
            if (args.length > 0 && args[0] instanceof Exact exact) {
                args[0] = exact.round(0, RoundingMode.DOWN).toText();
            }
            Object parsed = usual.apply(args);
            if (!(Math.abs(((Number) parsed).doubleValue()) >= Numbers.UNSAFE)) {
                return parsed;
            }
            Matcher digits = LEADING_LONG_INTEGER.matcher(Operators.text(args[0]));
            int radix = ScriptRuntime.toInt32(args, 1);
            if ((radix == 0 || radix == 10) && digits.lookingAt()) {
                return Numbers.from(digits.group(1));
            }
            throw ScriptRuntime.rangeError("parseInt would lose digits of this number; BigInt can read it");
        });
    }

    private void replaceJson(Scriptable json) {
        replace(json, "stringify", (args, usual) -> {
            Object[] all = ScriptRuntime.padArguments(args, 3).clone();
            if (!(all[1] instanceof NativeArray)) {
                all[1] = converting(
                        all[1], value -> value instanceof Exact exact ? MARK + exact.toText() : value, false);
            }
            Object text = usual.apply(all);
            return text instanceof String written ? MARKED.matcher(written).replaceAll("$1") : text;
        });
        replace(json, "parse", (args, usual) -> {
            Object[] all = ScriptRuntime.padArguments(args, 2).clone();
            String text = Operators.text(all[0]);
            all[0] = STRING_OR_LONG_NUMBER
                    .matcher(text)
                    .replaceAll(found -> found.group(1) == null ? "$0" : "\"" + MARK + "$1\"");
            if (!text.equals(all[0])) {
                all[1] = converting(
                        all[1],
                        value -> value instanceof String marked && marked.startsWith(MARK)
                                ? Numbers.from(marked.substring(MARK.length()))
                                : value,
                        true);
            }
            return usual.apply(all);
        });
    }

    /** A replacer or reviver that converts each value, before or after the script's own sees it. */
    private Object converting(Object own, UnaryOperator<Object> conversion, boolean before) {
        return new LambdaFunction(scope, 2, (cx, at, self, args) -> {
            Object value = before ? conversion.apply(args[1]) : args[1];
            if (own instanceof Callable function) {
                value = function.call(cx, at, self, new Object[] {args[0], value});
            }
            return before ? value : conversion.apply(value);
        });
    }

    private void forExact(Scriptable owner, String name, java.util.function.Function<Exact, Object> body) {
        replace(
                owner,
                name,
                (args, usual) ->
                        args.length > 0 && args[0] instanceof Exact exact ? body.apply(exact) : usual.apply(args));
    }

    private void replace(Scriptable owner, String name, Replacement body) {
        BaseFunction usual = (BaseFunction) ScriptableObject.getProperty(owner, name);
        owner.put(
                name,
                owner,
                new LambdaFunction(
                        scope,
                        name,
                        usual.getLength(),
                        (cx, at, self, args) -> body.call(args, given -> usual.call(cx, at, owner, given))));
    }
}
