package io.stagecoach.stage.script.javascript;

import io.stagecoach.stage.script.Limits;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.TopLevel;

/** Rhino as scripts get it: compiled, within limits, in a fixed zone and locale, and with no way to Java's classes. */
final class Engine extends ContextFactory {
    private static final int INSTRUCTIONS_BETWEEN_CHECKS = 50;

    private final Limits limits;
    private final ZoneId zone;

    Engine(Limits limits, ZoneId zone) {
        this.limits = limits;
        this.zone = zone;
        initApplicationClassLoader(Engine.class.getClassLoader());
    }

    /** A global scope with the standard objects. The thread must have entered a context. */
    static ScriptableObject newScope() {
        ScriptableObject scope = Context.getCurrentContext().initSafeStandardObjects(new GlobalScope(), false);
        List.of("eval", "global", "Script", "Continuation").forEach(scope::delete);
        Operators.install(scope);
        Builtins.install(scope);
        Text.install(scope);
        return scope;
    }

    /** Spares each assignment the search for the thread's context, which matters only to read-only globals. */
    private static final class GlobalScope extends TopLevel {
        private static final long serialVersionUID = 1;

        @Override
        public void put(String name, Scriptable start, @Nullable Object value) {
            if (!putOwnProperty(name, start, value, false)) {
                start.put(name, start, value);
            }
        }
    }

    @Override
    protected Context makeContext() {
        Context context = super.makeContext();
        context.setLanguageVersion(Context.VERSION_ECMASCRIPT);
        context.setLocale(Locale.ROOT);
        context.setTimeZone(TimeZone.getTimeZone(zone));
        context.setClassShutter(name -> false);
        context.setInstructionObserverThreshold(INSTRUCTIONS_BETWEEN_CHECKS);
        return context;
    }

    @Override
    protected boolean hasFeature(Context context, int feature) {
        return feature != Context.FEATURE_E4X && super.hasFeature(context, feature);
    }

    @Override
    protected void observeInstructionCount(Context context, int instructions) {
        limits.check();
    }
}
