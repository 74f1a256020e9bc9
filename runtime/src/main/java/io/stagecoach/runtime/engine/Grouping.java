package io.stagecoach.runtime.engine;

import io.stagecoach.api.SharingTarget;
import io.stagecoach.api.Target;
import io.stagecoach.runtime.state.Digest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers destinations into the groups that commit as one. */
final class Grouping {
    private final Session session;
    private final Map<RunStage, List<Destination>> byStage = new LinkedHashMap<>();
    private final Map<List<String>, Destination> byPlace = new HashMap<>();

    /** Leads from a stage to an earlier one whose group it has joined. */
    private final Map<RunStage, RunStage> joined = new HashMap<>();

    private final Set<String> keys = new HashSet<>();

    Grouping(Session session) {
        this.session = session;
    }

    /** Takes a stage's destinations, and throws if one is taken by a stage that it can't share with. */
    void add(RunStage stage, List<Destination> destinations) {
        if (stage.writers > 1 && shares(stage) && destinations.size() > 1) {
            throw RunFailure.invalid(
                    stage, "several writers are for one table, and it writes " + destinations.size() + ".");
        }
        byStage.put(stage, destinations);
        for (Destination destination : destinations) {
            Destination earlier = byPlace.putIfAbsent(List.of(destination.address, destination.name), destination);
            if (earlier != null) {
                join(earlier, stage);
            }
            if (destination.ask(target ->
                    target instanceof SharingTarget sharing && sharing.locksAddress(destination.load("", false)))) {
                join(byPlace.computeIfAbsent(List.of(destination.address), address -> destination), stage);
            }
        }
    }

    private void join(Destination earlier, RunStage stage) {
        RunStage other = earlier.step.stage;
        if (!shares(other)
                || !shares(stage)
                || other.node.type().library() != stage.node.type().library()
                || other.writers + stage.writers > 2) {
            throw RunFailure.invalid(
                    stage,
                    "\"" + other.id() + "\" writes to " + earlier.name
                            + " too. Use one stage, and list both inputs in its `input`.");
        }
        if (root(other) != root(stage)) {
            joined.put(root(stage), root(other));
        }
    }

    private RunStage root(RunStage stage) {
        RunStage next = joined.get(stage);
        return next == null ? stage : root(next);
    }

    private static boolean shares(RunStage stage) {
        return stage.ask(Target.class, SharingTarget.class::isInstance);
    }

    /** The groups, in the order of their first destinations. */
    List<WriterGroup> groups() {
        Map<Object, List<Destination>> together = new LinkedHashMap<>();
        byStage.forEach((stage, destinations) -> {
            boolean shares = shares(stage);
            for (Destination destination : destinations) {
                together.computeIfAbsent(shares ? root(stage) : destination, first -> new ArrayList<>())
                        .add(destination);
            }
        });
        List<WriterGroup> groups = new ArrayList<>();
        for (List<Destination> members : together.values()) {
            String key = keyOf(members.get(0));
            groups.add(new WriterGroup(members, key, false));
            for (int extra = 1; extra < members.get(0).step.stage.writers; extra++) {
                groups.add(new WriterGroup(members, Digest.of(key, Integer.toString(extra)), true));
            }
        }
        return groups;
    }

    private String keyOf(Destination leader) {
        String stage = leader.step.stage.id();
        String name = leader.ask(target -> target instanceof SharingTarget sharing
                ? sharing.groupName(leader.load("", false)).orElse(stage)
                : leader.name);
        // Places on two servers may have the same name.
        return session.keyOf(keys.add(name) ? name : name + " of " + stage);
    }
}
