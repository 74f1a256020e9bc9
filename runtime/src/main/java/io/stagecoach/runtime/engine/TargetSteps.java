package io.stagecoach.runtime.engine;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Load;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks each target where its inputs go, and lays out its writers. */
final class TargetSteps {
    private final Grouping grouping;

    TargetSteps(Session session) {
        this.grouping = new Grouping(session);
    }

    List<WriterGroup> groups() {
        return grouping.groups();
    }

    /** Returns a step for each destination that the feeds lead to. */
    List<Step> add(RunStage stage, List<Feed> all, Load.Mode mode) {
        Map<List<String>, Destination> made = new LinkedHashMap<>();
        Map<Destination, List<Feed>> fed = new LinkedHashMap<>();

        for (Feed feed : all) {
            Load load = new Load(feed.dataset(), mode, feed.errorRows(), "", false);
            stage.tell(Target.class, target -> target.check(load));
            Optional<String> name = stage.ask(Target.class, target -> target.destination(load));
            String address = stage.ask(Target.class, target -> target.address(load));
            Destination destination = made.computeIfAbsent(
                    List.of(address, name.orElse(feed.dataset().name())),
                    place -> new Destination(writer(stage, load), load, name, address));
            feed.into(destination.step, false);
            fed.computeIfAbsent(destination, first -> new ArrayList<>()).add(feed);
        }
        // A writer's output is one dataset, so it has none if the tables of one input share the writer.
        boolean united = all.size() == stage.node.inputs().size();
        fed.forEach((destination, feeds) -> {
            if (united || feeds.size() == 1) {
                Load load = new Load(Feed.common(feeds), mode, destination.step.errorRows, "", false);
                stage.ask(Target.class, target -> target.passesOn(load))
                        .ifPresent(schema -> destination.step.declare(BatchMaker.MAIN, schema));
            }
        });
        grouping.add(stage, List.copyOf(made.values()));
        return made.values().stream().map(destination -> destination.step).toList();
    }

    private static Step writer(RunStage stage, Load load) {
        Step step = new Step(stage, Step.Kind.WRITER, new Inputs(load.dataset(), Schema.UNKNOWN));
        if (stage.writers > 1) {
            step.division = new Division(
                    stage.ask(Target.class, target -> List.copyOf(target.divideBy(load))),
                    new Conversion(stage.session.settings().timeZone()));
        }
        return step;
    }
}
