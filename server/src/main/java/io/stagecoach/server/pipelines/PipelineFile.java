package io.stagecoach.server.pipelines;

import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.runtime.pipeline.Reference;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One version of a pipeline's file.
 *
 * @param text with its secrets
 * @param document empty if the file is not YAML, or can't be read
 * @param unreadable why the file can't be read
 */
public record PipelineFile(
        String name,
        Path path,
        String version,
        Instant modified,
        String text,
        Node document,
        @Nullable String unreadable) {
    /** The text's document, or an empty one if it is not YAML. */
    public static Node parse(String text) {
        try {
            return Yaml.read(text);
        } catch (DocumentException e) {
            return new Node.Empty(Position.NONE);
        }
    }

    /** The names of the parameters that a document refers to. */
    public static List<String> parametersOf(Node document) {
        return referencesIn(document).stream()
                .filter(reference -> reference.kind().equals("param"))
                .map(Reference::name)
                .distinct()
                .toList();
    }

    static List<Reference> referencesIn(Node node) {
        if (node instanceof Node.Members map) {
            return map.members().values().stream()
                    .flatMap(member -> referencesIn(member.value()).stream())
                    .toList();
        } else if (node instanceof Node.Items list) {
            return list.items().stream()
                    .flatMap(item -> referencesIn(item).stream())
                    .toList();
        }
        return node instanceof Node.Scalar scalar ? Reference.in(scalar.text()) : List.of();
    }

    /** Its schedule, if it has one that is sound. */
    public Optional<Schedule> schedule() {
        try {
            return Schedule.of(document);
        } catch (DocumentException e) {
            return Optional.empty();
        }
    }

    /** A file of connections may lie among the pipelines. */
    boolean holdsConnections() {
        return document instanceof Node.Members root
                && !root.members().isEmpty()
                && root.members().entrySet().stream()
                        .allMatch(member -> member.getValue().value() instanceof Node.Members
                                && !Set.of("stages", "connections", "schedule", "errorLimit")
                                        .contains(member.getKey()));
    }

    @Override
    public String toString() {
        return name;
    }
}
