package io.stagecoach.runtime.engine;

import io.stagecoach.runtime.cluster.Cluster;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.pipeline.Graph;
import io.stagecoach.runtime.pipeline.Problems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The cluster that one run uses, and what may run there. */
final class Deployment {
    /** How often jobs may be lost before any has started, until that is taken for no outage. */
    private static final int FIRST_TRIES = 3;

    private static final int MOST_PARTS = 256;

    final Cluster cluster;
    private int triesLeft = FIRST_TRIES;

    Deployment(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Unless a pipeline says otherwise, it takes the slots that are free. */
    Graph sized(Graph graph) {
        if (cluster.isEmbedded()) {
            return graph;
        }
        int free = Math.max(1, Math.min(MOST_PARTS, slots().free()));
        return new Graph(
                graph.settings().withUsualParallelism(free),
                graph.parameters(),
                graph.unusedParameters(),
                graph.stages());
    }

    Cluster.Slots slots() {
        try {
            return cluster.slots();
        } catch (IOException e) {
            throw RunFailure.lost(String.valueOf(e.getMessage()));
        }
    }

    synchronized void started() {
        triesLeft = Integer.MAX_VALUE;
    }

    synchronized RunFailure lost(String reason) {
        return --triesLeft > 0 ? RunFailure.lost(reason) : new RunFailure("cluster-failed", reason, "", null);
    }

    /**
     * Names each stage that needs this process or this machine.
     *
     * @return notes on them, for an embedded cluster, where they work; on any other they are problems
     */
    List<String> check(Session session, Flow flow, Problems problems) {
        List<String> notes = new ArrayList<>();
        for (RunStage stage : session.stages()) {
            tieOf(stage, flow).ifPresent(tie -> {
                String message = stage.id() + ": it can't be distributed, because " + tie;
                if (cluster.isEmbedded()) {
                    notes.add(message + ", so it runs on the embedded cluster only");
                } else {
                    problems.add(
                            stage.node.positionOf(stage.node.localOptions().stream()
                                    .findFirst()
                                    .orElse(null)),
                            message + ". Run it without --cluster.");
                }
            });
        }
        if (!cluster.isEmbedded() && session.isAudit()) {
            problems.add(Position.NONE, "an audit can't be distributed. Run it without --cluster.");
        }
        return notes;
    }

    private static Optional<String> tieOf(RunStage stage, Flow flow) {
        if (!stage.node.localOptions().isEmpty()) {
            String option = stage.node.localOptions().get(0);
            Object value = stage.node.options().get(option);
            String what = option.equals("listen")
                    ? "an address of this machine"
                    : String.valueOf(value).equals("-") ? "a standard stream" : "a local file";
            return Optional.of("`" + option + "` names " + what);
        } else if (flow.pipes().contains(stage)) {
            return Optional.of("it can't read its rows again");
        } else if (stage.isolated != null) {
            return Optional.of("it is isolated in a child process");
        } else if (stage.node.type().library().folder().isEmpty()) {
            return Optional.of("it is not in an installed library");
        }
        return stage.audience.isEmpty() ? Optional.empty() : Optional.of("a listener or tap watches it");
    }
}
