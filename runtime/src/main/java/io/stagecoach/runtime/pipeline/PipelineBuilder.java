package io.stagecoach.runtime.pipeline;

import io.stagecoach.api.Context;
import io.stagecoach.api.JoiningProcessor;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Source;
import io.stagecoach.api.StatefulProcessor;
import io.stagecoach.api.Target;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.StageType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Puts together the same pipeline that a YAML file describes, under the same names. A value is a map, a collection, or
 * anything whose text a file could hold.
 */
public final class PipelineBuilder {
    private final String name;
    private final Map<String, Object> settings = new LinkedHashMap<>();
    private final List<Map<String, Object>> stages = new ArrayList<>();
    private final Map<String, String> parameters = new HashMap<>();
    private final Map<String, StageType> own = new HashMap<>();
    private final List<Map.Entry<String, RowListener>> listeners = new ArrayList<>();
    private Path folder = Path.of("");

    PipelineBuilder(String name) {
        this.name = name;
    }

    /** Sets one of the pipeline's own settings, such as {@code commitEvery}. */
    public PipelineBuilder setting(String setting, Object value) {
        settings.put(setting, written(value));
        return this;
    }

    public PipelineBuilder parameter(String parameter, String value) {
        parameters.put(parameter, value);
        return this;
    }

    /** Sets where relative paths start, which is otherwise the working directory. */
    public PipelineBuilder folder(Path start) {
        folder = start;
        return this;
    }

    /** Adds a stage, which reads the one before it unless {@link #input} says otherwise. */
    public PipelineBuilder stage(String id, String type) {
        stages.add(new LinkedHashMap<>(Map.of("id", id)));
        return option("type", type);
    }

    /** Adds a source of the program's own. Every thread and run calls this one object. */
    public PipelineBuilder source(String id, Source source) {
        return sourceFactory(id, context -> source);
    }

    /** Adds a processor of the program's own. Every lane and run calls this one object, and may do so at once. */
    public PipelineBuilder processor(String id, Processor processor) {
        if (processor instanceof StatefulProcessor) {
            throw new IllegalArgumentException(
                    "\"" + id + "\" keeps state, which a retry must not inherit. Add it with a factory.");
        }
        return processorFactory(id, context -> processor);
    }

    /** Adds a target of the program's own. Every thread and run calls this one object. */
    public PipelineBuilder target(String id, Target target) {
        return targetFactory(id, context -> target);
    }

    /** Adds a source of which the factory makes each instance, as a library's constructor does. */
    public PipelineBuilder sourceFactory(String id, Function<Context, ? extends Source> factory) {
        return own(id, StageType.ofHost(Descriptor.Kind.SOURCE, false, factory));
    }

    /** Adds a processor of which the factory makes each instance. */
    public PipelineBuilder processorFactory(String id, Function<Context, ? extends Processor> factory) {
        return own(id, StageType.ofHost(Descriptor.Kind.PROCESSOR, false, factory));
    }

    /** Adds a processor that has {@code with} as its second input. */
    public PipelineBuilder joiningFactory(
            String id, String with, Function<Context, ? extends JoiningProcessor> factory) {
        return own(id, StageType.ofHost(Descriptor.Kind.PROCESSOR, true, factory))
                .option("with", with);
    }

    /** Adds a target of which the factory makes each instance. */
    public PipelineBuilder targetFactory(String id, Function<Context, ? extends Target> factory) {
        return own(id, StageType.ofHost(Descriptor.Kind.TARGET, false, factory));
    }

    private PipelineBuilder own(String id, StageType type) {
        own.put(id, type);
        return stage(id, type.descriptor().name());
    }

    /** Adds a listener to the stage that was added last, for every run of the pipeline. */
    public PipelineBuilder listener(RowListener listener) {
        listeners.add(Map.entry(String.valueOf(last().get("id")), listener));
        return this;
    }

    /** Sets an option of the stage that was added last. */
    public PipelineBuilder option(String option, Object value) {
        last().put(option, written(value));
        return this;
    }

    private Map<String, Object> last() {
        if (stages.isEmpty()) {
            throw new IllegalStateException("add a stage before its options and listeners");
        }
        return stages.get(stages.size() - 1);
    }

    /** Names what the stage that was added last reads, each as {@code id} or {@code id.output}. */
    public PipelineBuilder input(String... inputs) {
        return option("input", List.of(inputs));
    }

    /** A value that stands for exactly this text, even if it looks like a reference such as <code>${env:X}</code>. */
    public static String literal(String text) {
        return Substitution.escape(text);
    }

    public Pipeline build() {
        Node tree = Node.of(document());
        return new Pipeline(name, name, folder, parameters, () -> tree, new Attachments(own, listeners));
    }

    /** The pipeline as a file would hold it, secrets included. */
    public String toYaml() {
        if (!own.isEmpty()) {
            throw new IllegalStateException("a file can't hold the program's own stages: " + own.keySet());
        }
        return Yaml.write(document());
    }

    private Map<String, Object> document() {
        Map<String, Object> document = new LinkedHashMap<>(settings);
        document.put("stages", stages);
        return document;
    }

    private static Object written(Object value) {
        if (value instanceof Secret secret) {
            return Substitution.escape(secret.reveal());
        }
        return value instanceof Duration duration ? duration.toMillis() + "ms" : value;
    }
}
