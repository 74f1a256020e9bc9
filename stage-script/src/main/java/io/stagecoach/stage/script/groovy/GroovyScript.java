package io.stagecoach.stage.script.groovy;

import groovy.lang.Binding;
import groovy.lang.Script;
import io.stagecoach.api.Row;
import io.stagecoach.stage.script.ClassFields;
import io.stagecoach.stage.script.FieldReads;
import io.stagecoach.stage.script.RowScript;
import io.stagecoach.stage.script.ScriptText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.codehaus.groovy.control.customizers.ImportCustomizer;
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
        RowUses uses = new RowUses(reads);
        Compilation compilation = new Compilation(
                text, text.source(), new ImportCustomizer().addStarImports("io.stagecoach.api", "java.time"), uses);
        Class<?> compiled = compilation.compiled();
        if (!compilation.usesOut()) {
            throw text.unusedOutput();
        }
        uses.requireNoAssignment(text);
        if (!Script.class.isAssignableFrom(compiled)) {
            throw text.refusal(1, 1, "it has only classes, and no statements to run");
        }
        return setting -> {
            compilation.holdTo(setting.limits());
            return new GroovyScript((Script) compiled.getConstructor().newInstance(), setting);
        };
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
