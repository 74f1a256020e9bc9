package io.stagecoach.server.pipelines;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.StageType;
import io.stagecoach.runtime.pipeline.Port;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stages and edges that a document names, as far as they can be made out whatever its problems. */
public record Outline(List<Stage> stages, List<Edge> edges) {
    private static final int MAX_STAGES = 1000;

    /** @param kind null if the type is not installed */
    public record Stage(String id, String type, Descriptor.@Nullable Kind kind, int line) {}

    /** @param side whether it leads to the second input */
    public record Edge(String from, String output, String to, boolean side) {}

    public static Outline of(Node document, Catalog catalog) {
        Map<String, Stage> stages = new LinkedHashMap<>();
        Set<Edge> edges = new LinkedHashSet<>();
        String above = null;
        for (Node.Members written : stagesIn(document)) {
            String id = idOf(written);
            String type = textOf(written, "type");
            StageType installed = catalog.stages().get(type);
            Descriptor.Kind kind =
                    installed == null ? null : installed.descriptor().kind();
            if (id.isEmpty()
                    || stages.putIfAbsent(
                                    id,
                                    new Stage(id, type, kind, written.position().line()))
                            != null) {
                continue;
            }
            if (kind != Descriptor.Kind.SOURCE) {
                if (written.find("input") == null && above != null) {
                    edges.add(new Edge(above, BatchMaker.MAIN, id, false));
                }
                addEdges(written.find("input"), id, false, edges);
            }
            if (installed == null || installed.descriptor().sideInput()) {
                addEdges(written.find("with"), id, true, edges);
            }
            above = id;
        }
        edges.removeIf(edge -> !stages.containsKey(edge.from()));
        return new Outline(List.copyOf(stages.values()), List.copyOf(edges));
    }

    private static void addEdges(@Nullable Node given, String to, boolean side, Set<Edge> edges) {
        if (given instanceof Node.Items list) {
            list.items().forEach(item -> addEdges(item, to, side, edges));
        } else if (given instanceof Node.Scalar reference) {
            Port port = Port.parse(reference.text(), reference.position());
            edges.add(new Edge(port.stage(), port.output(), to, side));
        }
    }

    static List<Node.Members> stagesIn(Node document) {
        return document instanceof Node.Members root && root.find("stages") instanceof Node.Items list
                ? list.items().stream()
                        .filter(Node.Members.class::isInstance)
                        .map(Node.Members.class::cast)
                        .limit(MAX_STAGES)
                        .toList()
                : List.of();
    }

    static String idOf(Node.Members stage) {
        return textOf(stage, stage.find("id") == null ? "type" : "id");
    }

    static String textOf(Node.Members owner, String key) {
        return owner.find(key) instanceof Node.Scalar scalar ? scalar.text() : "";
    }
}
