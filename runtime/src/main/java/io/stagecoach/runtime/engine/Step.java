package io.stagecoach.runtime.engine;

import io.stagecoach.api.Dataset;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Schema;
import io.stagecoach.runtime.pipeline.Port;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One stage at work on one dataset, or one target's writer. Steps and their edges are what the engine runs. */
final class Step {
    /** How the engine runs a step. */
    enum Kind {
        SOURCE,
        /** A processor, of which each thread that feeds it has its own instance. */
        INLINE,
        /** A processor with one instance, on a thread of its own. */
        STATEFUL,
        /** A target's writer, on the thread of its group. */
        WRITER
    }

    /** Leads to a step's main or side input. */
    record Edge(Step to, boolean side) {}

    final RunStage stage;
    final Kind kind;
    final Inputs inputs;

    /** Whether the step's rows have come through an {@code errors} output. */
    boolean errorRows;

    /** Whether its saved state leaves out its side input. */
    boolean reloadsSide;

    /** Whether a cluster may divide its rows among several instances. */
    boolean divisible;

    /** Whether the output of those must then pass through a {@link Combiner}. */
    boolean combined;

    /** The sources' steps whose rows reach its main input; for a source, itself. */
    final Set<Step> origins = new LinkedHashSet<>();

    /** How the rows of a destination with several writers are divided. */
    @Nullable
    Division division;

    private final Map<String, Schema> schemas = new LinkedHashMap<>();
    private final Map<String, List<Edge>> edges = new HashMap<>();

    Step(RunStage stage, Kind kind, Inputs inputs) {
        this.stage = stage;
        this.kind = kind;
        this.inputs = inputs;
        if (kind == Kind.SOURCE) {
            origins.add(this);
        }
        List<Field> asTheyCame = inputs.main().schema().fields().stream()
                .map(field -> Field.of(field.name(), field.type()))
                .toList();
        schemas.put(
                Port.ERRORS,
                kind == Kind.SOURCE || !inputs.main().schema().isKnown()
                        ? Schema.UNKNOWN
                        : Schema.of(asTheyCame).with(ErrorFields.ALL));
    }

    Dataset dataset() {
        return inputs.main();
    }

    /** Names the step in checkpoints. */
    String key() {
        return stage.id() + "/" + dataset().name();
    }

    void declare(String output, Schema schema) {
        schemas.put(output, schema);
    }

    boolean hasOutput(String output) {
        return schemas.containsKey(output);
    }

    Set<String> outputs() {
        return schemas.keySet();
    }

    Dataset datasetOf(String output) {
        return new Dataset(dataset().name(), schemas.getOrDefault(output, Schema.UNKNOWN));
    }

    void connect(String output, Edge edge) {
        edges.computeIfAbsent(output, name -> new ArrayList<>()).add(edge);
    }

    List<Edge> edges(String output) {
        return edges.getOrDefault(output, List.of());
    }

    boolean errorsAreRead() {
        return !edges(Port.ERRORS).isEmpty();
    }

    /** Whether the step's rows can reach a side input. */
    boolean feedsSideInput() {
        return handovers().stream().anyMatch(edge -> edge.side() || edge.to().feedsSideInput());
    }

    /** The inputs of steps with threads of their own that this step's rows can reach on its own thread. */
    Set<Edge> handovers() {
        Set<Edge> reached = new LinkedHashSet<>();
        for (List<Edge> output : edges.values()) {
            for (Edge edge : output) {
                if (edge.to().kind == Kind.INLINE) {
                    reached.addAll(edge.to().handovers());
                } else {
                    reached.add(edge);
                }
            }
        }
        return reached;
    }
}
