package io.stagecoach.runtime.pipeline;

import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.OptionSpec;
import io.stagecoach.runtime.library.OptionType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The JSON Schema of a pipeline file, with which an editor completes and checks it. */
public final class PipelineSchema {
    private static final Map<String, Object> TEXT = Map.of("type", List.of("string", "number", "boolean"));
    private static final Map<String, Object> REFERENCE = object("type", "string", "pattern", "\\$\\{(env|file|param):");
    private static final Map<String, Object> NAMES = anyOf(TEXT, object("type", "array", "items", TEXT));

    private PipelineSchema() {}

    /** The schema, in draft 7, for the stages of a catalog. */
    public static Map<String, Object> of(Catalog catalog) {
        List<Object> stages = catalog.stages().values().stream()
                .<Object>map(stage -> stage(stage.descriptor()))
                .toList();
        Map<String, Object> stage = object("type", "object", "required", List.of("type"));
        stage.put("properties", Map.of("type", Map.of("enum", catalog.stages().keySet())));
        stage.put("allOf", stages);

        Map<String, Object> members = members(Settings.SPECS);
        members.put(Connections.SETTING, Map.of("type", List.of("string", "object")));
        members.put("stages", object("type", "array", "items", stage));
        Map<String, Object> schema = closed(members, List.of("stages"));
        schema.put("$schema", "http://json-schema.org/draft-07/schema#");
        schema.put("title", "Stagecoach pipeline");
        return schema;
    }

    private static Map<String, Object> stage(Descriptor stage) {
        Map<String, Object> members = members(stage.options());
        members.put("id", TEXT);
        members.put("type", Map.of("description", stage.doc()));
        members.put(Isolation.KEY, anyOf(option(Isolation.TIER), option(Isolation.LIMITS)));
        members.putIfAbsent(Connections.KEY, TEXT);
        if (stage.kind() != Descriptor.Kind.SOURCE) {
            members.put("input", NAMES);
        }
        if (stage.sideInput()) {
            members.put("with", NAMES);
        }
        Map<String, Object> options = closed(members, stage.sideInput() ? List.of("with") : List.of());
        // A connection may supply any of the required options.
        options.putAll(
                anyOf(Map.of("required", required(stage.options())), Map.of("required", List.of(Connections.KEY))));
        Map<String, Object> named =
                object("properties", Map.of("type", Map.of("const", stage.name())), "required", List.of("type"));
        return object("if", named, "then", options);
    }

    private static Map<String, Object> members(List<OptionSpec> options) {
        Map<String, Object> members = new TreeMap<>();
        options.forEach(option -> members.put(option.name(), option(option)));
        return members;
    }

    private static Map<String, Object> option(OptionSpec option) {
        Map<String, Object> schema = new TreeMap<>(value(option.type(), option));
        if (option.isSwitch()) {
            schema = anyOf(schema, Map.of("type", "boolean"), REFERENCE);
        }
        if (!option.doc().isEmpty()) {
            schema.put(
                    "description",
                    option.doc() + (option.fallback() == null ? "" : " (default: " + option.fallback() + ")"));
        }
        return schema;
    }

    private static Map<String, Object> value(OptionType type, OptionSpec option) {
        return switch (type.kind()) {
            case TEXT, TEMPLATE, DURATION, PATH, URI, CHARSET, SECRET -> TEXT;
            case BOOLEAN -> anyOf(Map.of("type", "boolean"), REFERENCE);
            case INT, LONG -> anyOf(number("integer", option), REFERENCE);
            case DOUBLE, DECIMAL -> anyOf(number("number", option), REFERENCE);
            case ENUM -> anyOf(Map.of("enum", type.constants()), REFERENCE);
            case KEYS -> anyOf(NAMES, object("type", "object", "additionalProperties", TEXT));
            case ANY -> Map.of();
            case LIST -> {
                Map<String, Object> element = value(type.elements(), option);
                yield anyOf(object("type", "array", "items", element), element);
            }
            case MAP -> object("type", "object", "additionalProperties", value(type.elements(), option));
            case RECORD -> closed(members(type.options()), required(type.options()));
        };
    }

    private static Map<String, Object> number(String type, OptionSpec option) {
        Map<String, Object> schema = new TreeMap<>(Map.of("type", type));
        if (option.min() != Long.MIN_VALUE) {
            schema.put("minimum", option.min());
        }
        if (option.max() != Long.MAX_VALUE) {
            schema.put("maximum", option.max());
        }
        return schema;
    }

    private static List<String> required(List<OptionSpec> options) {
        return options.stream()
                .filter(OptionSpec::required)
                .map(OptionSpec::name)
                .toList();
    }

    private static Map<String, Object> closed(Map<String, Object> members, List<String> required) {
        Map<String, Object> schema = object("type", "object", "properties", members);
        schema.put("required", required);
        schema.put("additionalProperties", false);
        return schema;
    }

    private static Map<String, Object> anyOf(Object... choices) {
        return new TreeMap<>(Map.of("anyOf", List.of(choices)));
    }

    /** Sorted, so that every build writes the same file. */
    private static Map<String, Object> object(String first, Object firstValue, String second, Object secondValue) {
        return new TreeMap<>(Map.of(first, firstValue, second, secondValue));
    }
}
