package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Context;
import io.stagecoach.stage.script.Limits;
import io.stagecoach.stage.script.ScriptText;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/** The global scope of one instance, with what both styles have in it: the log, the parameters and the state. */
final class Globals {
    final ScriptableObject scope = Engine.newScope();
    final Values values;
    final Context context;
    final Limits limits;

    Globals(Context context, Limits limits, Map<String, String> parameters) {
        this.context = context;
        this.limits = limits;
        values = new Values(scope, context.conversion());
        Scriptable log = values.newObject();
        Map.of(
                        "trace",
                        Level.TRACE,
                        "debug",
                        Level.DEBUG,
                        "info",
                        Level.INFO,
                        "log",
                        Level.INFO,
                        "warn",
                        Level.WARNING,
                        "error",
                        Level.ERROR)
                .forEach((name, level) -> method(log, name, args -> log(level, args)));
        provide("log", log);
        provide("console", log);
        provide("params", values.toScript(parameters));
        method(scope, "print", args -> log(Level.INFO, args));
        scope.put("state", scope, values.newObject());
    }

    /** Defines a global that is no part of the script's state. */
    void provide(String name, @Nullable Object value) {
        scope.defineProperty(name, value, ScriptableObject.DONTENUM);
    }

    /** Defines a function. Its body gets as many arguments as were passed, and returns null for null. */
    void method(Scriptable owner, String name, java.util.function.Function<Object[], @Nullable Object> body) {
        LambdaFunction function = new LambdaFunction(scope, name, 0, (cx, at, self, args) -> body.apply(args));
        ScriptableObject.defineProperty(owner, name, function, ScriptableObject.DONTENUM);
    }

    /** An argument, which is undefined if it was not passed. */
    static @Nullable Object argument(Object[] args, int index) {
        return index < args.length ? args[index] : Undefined.instance;
    }

    /** Makes the values that the pipeline substituted outside strings available to a script. */
    void provideValuesOf(Program program) {
        for (String name : program.names.used) {
            Object value = program.text.valueNamed(name);
            if (value != null) {
                provide(name, values.toScript(value));
            }
        }
    }

    void run(Program program) {
        limits.begin();
        try {
            program.run(org.mozilla.javascript.Context.getCurrentContext(), scope);
            limits.check();
        } finally {
            limits.end();
        }
    }

    /** What a script threw, with its line. */
    static String describe(RhinoException thrown) {
        return ScriptText.placeOf(thrown) + thrown.details();
    }

    /** Logs as SLF4J does, where each <code>{}</code> takes an argument; those that are left follow. */
    Object log(Level level, Object[] args) {
        if (args.length > 0 && context.logger().isLoggable(level)) {
            String[] parts = show(args[0]).split("\\{}", args.length);
            StringBuilder line = new StringBuilder(parts[0]);
            for (int index = 1; index < args.length; index++) {
                line.append(index < parts.length ? show(args[index]) + parts[index] : " " + show(args[index]));
            }
            context.logger().log(level, line.toString());
        }
        return Undefined.instance;
    }

    private String show(@Nullable Object value) {
        if (value instanceof Scriptable object && Set.of("Object", "Array").contains(object.getClassName())) {
            value = ScriptableObject.callMethod(
                    (Scriptable) scope.get("JSON", scope), "stringify", new Object[] {object});
        }
        return value instanceof Exact exact ? exact.toString() : Operators.text(value);
    }
}
