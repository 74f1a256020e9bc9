package io.stagecoach.stage.script.groovy;

import groovy.lang.GroovyClassLoader;
import groovy.lang.GroovyCodeSource;
import io.stagecoach.stage.script.Limits;
import io.stagecoach.stage.script.ScriptText;
import java.util.Set;
import org.codehaus.groovy.control.CompilerConfiguration;
import org.codehaus.groovy.control.MultipleCompilationErrorsException;
import org.codehaus.groovy.control.customizers.CompilationCustomizer;
import org.codehaus.groovy.control.messages.SyntaxErrorMessage;
import org.codehaus.groovy.syntax.SyntaxException;

/** Groovy source as a class, with its substituted values in place and its loops held to {@link Limits}. */
final class Compilation {
    private final Class<?> holder;
    private final Instrumenter instrumenter;
    private final Class<?> compiled;

    /** @param source the text's source, with nothing around it that moves its lines */
    Compilation(ScriptText text, String source, CompilationCustomizer imports, CompilationCustomizer... further) {
        GroovyClassLoader outer = new GroovyClassLoader(Compilation.class.getClassLoader(), configuration());
        holder = outer.parseClass(
                "class ScriptLimits { public static " + Limits.class.getName() + " limits }", "ScriptLimits");
        instrumenter = new Instrumenter(text, holder);
        CompilerConfiguration configuration =
                configuration().addCompilationCustomizers(imports, instrumenter).addCompilationCustomizers(further);
        try {
            compiled = new GroovyClassLoader(outer, configuration)
                    .parseClass(new GroovyCodeSource(source, text.option(), "/script"));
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
    }

    private static CompilerConfiguration configuration() {
        CompilerConfiguration configuration = new CompilerConfiguration();
        configuration.setDisabledGlobalASTTransformations(Set.of("groovy.grape.GrabAnnotationTransformation"));
        return configuration;
    }

    Class<?> compiled() {
        return compiled;
    }

    boolean usesOut() {
        return instrumenter.usesOut();
    }

    void holdTo(Limits limits) throws ReflectiveOperationException {
        holder.getField("limits").set(null, limits);
    }
}
