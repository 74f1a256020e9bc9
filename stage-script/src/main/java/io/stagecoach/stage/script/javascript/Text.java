package io.stagecoach.stage.script.javascript;

import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.BaseFunction;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.TopLevel;

/** A string as the {@code this} of its methods. Rhino's own wrapper takes longer to give it back than they take. */
final class Text extends ScriptableObject {
    private static final long serialVersionUID = 1;
    private static final List<String> METHODS = List.of(
            "charAt",
            "charCodeAt",
            "concat",
            "endsWith",
            "includes",
            "indexOf",
            "lastIndexOf",
            "padEnd",
            "padStart",
            "slice",
            "startsWith",
            "substr",
            "substring",
            "trim");

    private final String value;

    private Text(String value) {
        this.value = value;
    }

    static void install(ScriptableObject scope) {
        Scriptable prototype = TopLevel.getBuiltinPrototype(scope, TopLevel.Builtins.String);
        for (String name : METHODS) {
            replace(prototype, name, null);
        }
        replace(prototype, "toUpperCase", text -> text.toUpperCase(Locale.ROOT));
        replace(prototype, "toLowerCase", text -> text.toLowerCase(Locale.ROOT));
    }

    private static void replace(Scriptable prototype, String name, @Nullable UnaryOperator<String> direct) {
        BaseFunction usual = (BaseFunction) prototype.get(name, prototype);
        Class<?> wrapper = ScriptRuntime.toObject(usual, "").getClass();
        prototype.put(
                name,
                prototype,
                new LambdaFunction(usual.getParentScope(), name, usual.getLength(), (cx, at, self, args) -> {
                    if (!wrapper.isInstance(self)) {
                        return usual.call(cx, at, self, args);
                    }
                    return direct == null
                            ? usual.call(cx, at, new Text(self.toString()), args)
                            : direct.apply(self.toString());
                }));
    }

    @Override
    public Object getDefaultValue(@Nullable Class<?> hint) {
        return value;
    }

    @Override
    public String getClassName() {
        return "String";
    }
}
