package io.stagecoach.runtime.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks how stages name each other, and puts each after its inputs. */
final class Wiring {
    private final Map<String, StageNode> stages = new LinkedHashMap<>();
    private final Set<String> ids;
    private final Problems problems;
    private final Map<String, StageNode> sorted = new LinkedHashMap<>();
    private final List<String> trail = new ArrayList<>();

    /** @param ids every id in the file, also of stages that have problems of their own */
    Wiring(List<StageNode> stages, Set<String> ids, Problems problems) {
        stages.forEach(stage -> this.stages.putIfAbsent(stage.id(), stage));
        this.ids = ids;
        this.problems = problems;
    }

    List<StageNode> sorted() {
        stages.values().forEach(this::visit);
        return List.copyOf(sorted.values());
    }

    private void visit(StageNode stage) {
        if (sorted.containsKey(stage.id())) {
            return;
        }
        trail.add(stage.id());
        refuseRepeats(stage.inputs());
        refuseRepeats(stage.side());
        for (Port port : stage.allInputs()) {
            StageNode input = stages.get(port.stage());
            if (trail.contains(port.stage())) {
                List<String> cycle = new ArrayList<>(trail.subList(trail.indexOf(port.stage()), trail.size()));
                cycle.add(port.stage());
                Collections.reverse(cycle);
                problems.add(port.position(), "the stages form a cycle: " + String.join(" -> ", cycle));
            } else if (input != null) {
                visit(input);
            } else if (!ids.contains(port.stage()) && !port.stage().isEmpty()) {
                problems.add(
                        port.position(),
                        "no stage has the id \"" + port.stage() + "\"." + Suggestions.offer(port.stage(), ids));
            }
        }
        trail.remove(trail.size() - 1);
        sorted.put(stage.id(), stage);
    }

    private void refuseRepeats(List<Port> ports) {
        Set<List<String>> seen = new HashSet<>();
        for (Port port : ports) {
            if (!seen.add(List.of(port.stage(), port.output()))) {
                problems.add(port.position(), "\"" + port.stage() + "\" is named twice, which would repeat its rows");
            }
        }
    }
}
