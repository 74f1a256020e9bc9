package io.stagecoach.runtime.engine;

import io.stagecoach.runtime.pipeline.Problems;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Orders the steps that have threads of their own so that each comes after those that feed it. */
final class StationOrder {
    private final Problems problems;

    /** For each writer's step, the steps that share its thread. */
    private final Map<Step, List<Step>> together = new HashMap<>();

    private final Set<Step> entered = new HashSet<>();
    private final Set<Step> placed = new HashSet<>();
    private final Set<RunStage> blamed = new HashSet<>();
    private final Deque<List<Step>> order = new ArrayDeque<>();

    private StationOrder(Problems problems) {
        this.problems = problems;
    }

    /** The steps of each station. Writers that would wait for themselves are a problem. */
    static List<List<Step>> of(List<Step> steps, List<WriterGroup> groups, Problems problems) {
        StationOrder sorter = new StationOrder(problems);
        for (WriterGroup group : groups) {
            List<Step> members =
                    group.members.stream().map(member -> member.step).toList();
            members.forEach(step -> sorter.together.put(step, members));
        }
        for (int index = steps.size() - 1; index >= 0; index--) {
            Step step = steps.get(index);
            if (step.kind == Step.Kind.STATEFUL || step.kind == Step.Kind.WRITER) {
                sorter.place(step);
            }
        }
        return List.copyOf(sorter.order);
    }

    private void place(Step step) {
        List<Step> station = together.getOrDefault(step, List.of(step));
        if (entered.add(station.get(0))) {
            station.forEach(member -> member.handovers().forEach(edge -> place(edge.to())));
            placed.add(station.get(0));
            order.addFirst(station);
        } else if (!placed.contains(station.get(0)) && blamed.add(step.stage)) {
            problems.add(
                    step.stage.node.positionOf("input"),
                    step.stage.id()
                            + ": it is fed by error rows of a stage that writes the same table or database file, and the two"
                            + " would wait for each other. Write those rows elsewhere, and load them in a later run.");
        }
    }
}
