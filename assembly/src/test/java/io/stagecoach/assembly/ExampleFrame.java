package io.stagecoach.assembly;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.OptionSpec;
import io.stagecoach.runtime.library.StageType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Makes a whole pipeline of a YAML example, by its shape: a pipeline stays as it is, stages get a source and a target,
 * and options get a stage that has them. Anything else is taken for settings, and so fails when it runs unless it is.
 */
final class ExampleFrame {
    static final YAMLMapper YAML = new YAMLMapper();

    private static final List<String> OWNERS = List.of(
            "{type: file-source, path: rows.csv}",
            "{type: jdbc-source, url: 'jdbc:mysql://db/shop', table: orders}",
            "{type: jdbc-target, url: 'jdbc:postgresql://db/dw', table: orders}",
            "{type: file-target, path: out.csv}",
            "{type: kafka-source, brokers: kafka, topic: readings}",
            "{type: kafka-target, brokers: kafka, topic: readings}");

    /** The source for a stage that can't take the usual rows, which have every field that the manual names. */
    private static final Map<String, String> SOURCES = Map.of(
            "jdbc-target", OWNERS.get(1),
            "greenplum-target", OWNERS.get(1),
            "hbase-target", "{type: file-source, path: readings.jsonl}");

    private static final String USUAL_SOURCE = "{type: file-source, path: rows.jsonl}";

    private final Map<String, StageType> types;

    ExampleFrame(Map<String, StageType> types) {
        this.types = types;
    }

    static boolean isConnections(JsonNode example) {
        return example.isObject() && example.valueStream().allMatch(value -> value.has("url") || value.has("brokers"));
    }

    ObjectNode around(JsonNode example) throws IOException {
        if (example.has("stages")) {
            return (ObjectNode) example;
        } else if (example instanceof ArrayNode stages) {
            return aroundStages(stages);
        } else if (isConnections(example)) {
            ObjectNode pipeline = aroundStages(YAML.createArrayNode()
                    .add(map("{type: jdbc-source, table: orders}")
                            .put("connection", example.fieldNames().next())));
            return pipeline.set("connections", example);
        }
        for (String owner : OWNERS) {
            ObjectNode stage = map(owner);
            Set<String> options =
                    descriptor(stage).options().stream().map(OptionSpec::name).collect(Collectors.toSet());
            if (example.propertyStream().allMatch(option -> options.contains(option.getKey()))) {
                if (example.has("query") || example.has("tables")) {
                    stage.remove("table");
                }
                return aroundStages(YAML.createArrayNode().add(stage.<JsonNode>setAll((ObjectNode) example)));
            }
        }
        return aroundStages(YAML.createArrayNode().add(map(USUAL_SOURCE))).setAll((ObjectNode) example);
    }

    private ObjectNode aroundStages(ArrayNode stages) throws IOException {
        JsonNode first = stages.get(0);
        if (descriptor(stages.get(stages.size() - 1)).kind() != Descriptor.Kind.TARGET) {
            String name = stages.findValue("tables") == null ? "result" : "${table}";
            stages.add(map("{id: result, type: file-target, operationField: operation}")
                    .put("path", name + ".jsonl"));
        }
        if (descriptor(first).kind() != Descriptor.Kind.SOURCE) {
            String source = SOURCES.getOrDefault(first.get("type").asText(), USUAL_SOURCE);
            stages.insert(0, map(source).put("id", first.path("input").asText("given")));
        }
        if (first.has("with")) {
            stages.insert(0, map(USUAL_SOURCE).put("id", first.get("with").asText()));
        }
        return YAML.createObjectNode().set("stages", stages);
    }

    private Descriptor descriptor(JsonNode stage) {
        StageType type = types.get(stage.path("type").asText());
        if (type == null) {
            throw new AssertionError("this is no bundled stage: " + stage);
        }
        return type.descriptor();
    }

    private static ObjectNode map(String yaml) throws IOException {
        return (ObjectNode) YAML.readTree(yaml);
    }
}
