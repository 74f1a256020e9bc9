package io.stagecoach.stage.script.groovy;

import groovy.lang.Binding;
import groovy.lang.GroovyClassLoader;
import groovy.lang.GroovyCodeSource;
import groovy.lang.Script;
import io.stagecoach.api.Row;
import io.stagecoach.stage.script.ClassFields;
import io.stagecoach.stage.script.FieldReads;
import io.stagecoach.stage.script.Limits;
import io.stagecoach.stage.script.RowScript;
import io.stagecoach.stage.script.ScriptText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.codehaus.groovy.control.CompilerConfiguration;
import org.codehaus.groovy.control.MultipleCompilationErrorsException;
import org.codehaus.groovy.control.customizers.ImportCustomizer;
import org.codehaus.groovy.control.messages.SyntaxErrorMessage;
import org.codehaus.groovy.syntax.SyntaxException;
import org.jspecify.annotations.Nullable;

/** A Groovy script with its variables. */
final class GroovyScript implements RowScript {
    private static final Set<String> PROVIDED = Set.of("row", "out", "params", "log");

    private final Script script;
    private final Map<String, @Nullable Object> variables = new LinkedHashMap<>();

    private GroovyScript(Script script, Setting setting) {
        this.script = script;
        variables.put("out", new Output(setting.out()));
        variables.put("params", setting.params());
        variables.put("log", setting.context().logger());
        variables.put("state", new LinkedHashMap<>());
        script.setBinding(new Binding(variables));
    }

    static Compiled compile(ScriptText text, FieldReads reads) {
        RowProperties.install();
        GroovyClassLoader outer = new GroovyClassLoader(GroovyScript.class.getClassLoader(), configuration());
        Class<?> holder = outer.parseClass(
                "class ScriptLimits { public static " + Limits.class.getName() + " limits }", "ScriptLimits");
        Instrumenter instrumenter = new Instrumenter(text, holder);
        RowUses uses = new RowUses(reads);
        CompilerConfiguration configuration = configuration()
                .addCompilationCustomizers(
                        new ImportCustomizer().addStarImports("io.stagecoach.api", "java.time"), instrumenter, uses);
        Class<?> compiled;
        try {
            compiled = new GroovyClassLoader(outer, configuration)
                    .parseClass(new GroovyCodeSource(text.source(), text.option(), "/script"));
        } catch (MultipleCompilationErrorsException e) {
            if (e.getErrorCollector().getError(0) instanceof SyntaxErrorMessage message) {
                SyntaxException fault = message.getCause();
                throw text.refusal(
                        fault.getStartLine(),
                        fault.getStartColumn(),
                        fault.getOriginalMessage().strip());
            }
            throw text.refusal(1, 1, String.valueOf(e.getMessage()));
        }
        instrumenter.requireSound();
        uses.requireNoAssignment(text);
        if (!Script.class.isAssignableFrom(compiled)) {
            throw text.refusal(1, 1, "it has only classes, and no statements to run");
        }
        return setting -> {
            holder.getField("limits").set(null, setting.limits());
            return new GroovyScript((Script) compiled.getConstructor().newInstance(), setting);
        };
    }

    private static CompilerConfiguration configuration() {
        CompilerConfiguration configuration = new CompilerConfiguration();
        configuration.setDisabledGlobalASTTransformations(Set.of("groovy.grape.GrabAnnotationTransformation"));
        return configuration;
    }

    @Override
    public void run(Row row) {
        variables.put("row", row);
        script.run();
    }

    @Override
    public Map<String, @Nullable Object> state() throws IllegalAccessException {
        Map<String, @Nullable Object> state = ClassFields.save(script, variables);
        state.keySet().removeAll(PROVIDED);
        return state;
    }

    @Override
    public void restore(Map<String, @Nullable Object> state) throws IllegalAccessException {
        ClassFields.restore(script, state);
        variables.putAll(state);
    }
}
