package io.stagecoach.runtime.pipeline;

import io.stagecoach.api.Secret;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Yaml;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts together the same pipeline that a YAML file describes, under the same names. A value is a map, a collection, or
 * anything whose text a file could hold.
 */
public final class PipelineBuilder {
    private final String name;
    private final Map<String, Object> settings = new LinkedHashMap<>();
    private final List<Map<String, Object>> stages = new ArrayList<>();
    private final Map<String, String> parameters = new HashMap<>();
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

    /** Sets an option of the stage that was added last. */
    public PipelineBuilder option(String option, Object value) {
        if (stages.isEmpty()) {
            throw new IllegalStateException("add a stage before its options");
        }
        stages.get(stages.size() - 1).put(option, written(value));
        return this;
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
        return new Pipeline(name, name, folder, parameters, () -> tree);
    }

    /** The pipeline as a file would hold it, secrets included. */
    public String toYaml() {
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
