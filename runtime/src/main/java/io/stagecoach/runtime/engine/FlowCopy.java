package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Load;
import io.stagecoach.api.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A flow as values that can cross to another process. Steps are named by their places. */
record FlowCopy(
        List<StepCopy> steps,
        List<List<Integer>> stations,
        List<GroupCopy> groups,
        Load.Mode mode,
        List<String> incremental) {
    record EdgeCopy(String output, int to, boolean side) {}

    record StepCopy(
            String stage,
            Step.Kind kind,
            Inputs inputs,
            boolean errorRows,
            boolean reloadsSide,
            List<Integer> origins,
            Optional<List<Field>> division,
            Map<String, Schema> outputs,
            List<EdgeCopy> edges) {}

    record PlaceCopy(
            int step, Load checked, Optional<String> name, String address, boolean prepares, Guarantee guarantee) {}

    record GroupCopy(List<PlaceCopy> members, String key, boolean extra) {}

    static FlowCopy of(Flow flow) {
        Map<Step, Integer> places = flow.placesOfSteps();
        Function<Step, Integer> placeOf = step -> requireNonNull(places.get(step));
        return new FlowCopy(
                flow.steps().stream().map(step -> copy(step, placeOf)).toList(),
                flow.stations().stream()
                        .map(steps -> steps.stream().map(placeOf).toList())
                        .toList(),
                flow.groups().stream().map(group -> copy(group, placeOf)).toList(),
                flow.mode(),
                flow.incremental().stream().map(RunStage::id).toList());
    }

    private static StepCopy copy(Step step, Function<Step, Integer> placeOf) {
        Map<String, Schema> outputs = new LinkedHashMap<>();
        List<EdgeCopy> edges = new ArrayList<>();
        for (String output : step.outputs()) {
            outputs.put(output, step.datasetOf(output).schema());
            step.edges(output).forEach(edge -> edges.add(new EdgeCopy(output, placeOf.apply(edge.to()), edge.side())));
        }
        return new StepCopy(
                step.stage.id(),
                step.kind,
                step.inputs,
                step.errorRows,
                step.reloadsSide,
                step.origins.stream().map(placeOf).toList(),
                Optional.ofNullable(step.division).map(Division::key),
                outputs,
                edges);
    }

    private static GroupCopy copy(WriterGroup group, Function<Step, Integer> placeOf) {
        List<PlaceCopy> members = group.members.stream()
                .map(member -> new PlaceCopy(
                        placeOf.apply(member.step),
                        member.checked,
                        member.named ? Optional.of(member.name) : Optional.empty(),
                        member.address,
                        member.prepares,
                        member.guarantee))
                .toList();
        return new GroupCopy(members, group.key, group.extra);
    }

    Flow toFlow(Session session) {
        List<Step> made = steps.stream()
                .map(copy -> new Step(session.stage(copy.stage()), copy.kind(), copy.inputs()))
                .toList();
        Conversion conversion = new Conversion(session.settings().timeZone());
        for (int place = 0; place < made.size(); place++) {
            Step step = made.get(place);
            StepCopy copy = steps.get(place);
            step.errorRows = copy.errorRows();
            step.reloadsSide = copy.reloadsSide();
            step.division =
                    copy.division().map(key -> new Division(key, conversion)).orElse(null);
            copy.origins().forEach(origin -> step.origins.add(made.get(origin)));
            copy.outputs().forEach(step::declare);
            copy.edges().forEach(edge -> step.connect(edge.output(), new Step.Edge(made.get(edge.to()), edge.side())));
        }
        return new Flow(
                made,
                stations.stream()
                        .map(places -> places.stream().map(made::get).toList())
                        .toList(),
                toGroups(made),
                mode,
                incremental.stream().map(session::stage).collect(Collectors.toSet()),
                Set.of());
    }

    /** The several writers of one destination share it. */
    private List<WriterGroup> toGroups(List<Step> made) {
        Map<Integer, Destination> destinations = new HashMap<>();
        Function<PlaceCopy, Destination> destination = copy -> destinations.computeIfAbsent(
                copy.step(),
                step -> new Destination(
                        made.get(step),
                        copy.checked(),
                        copy.name(),
                        copy.address(),
                        copy.prepares(),
                        copy.guarantee()));
        return groups.stream()
                .map(group -> new WriterGroup(
                        group.members().stream().map(destination).toList(), group.key(), group.extra()))
                .toList();
    }
}
