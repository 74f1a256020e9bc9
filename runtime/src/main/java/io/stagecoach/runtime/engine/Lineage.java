package io.stagecoach.runtime.engine;

import io.stagecoach.runtime.pipeline.Port;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Answers what one stage's rows come from and go to, by the pipeline's wiring. */
record Lineage(RunStage stage) {
    boolean isRead(String output) {
        return stages().flatMap(other -> Stream.concat(other.node.inputs().stream(), other.node.side().stream()))
                .anyMatch(port -> is(port, stage, output));
    }

    /** The error rows of this stage and of those before its main input, unless they come to it after all. */
    long rejectedFromInput() {
        Set<Port> feeds = new HashSet<>();
        addFeeds(stage, feeds);
        return stages().filter(other -> other == stage || has(feeds, other))
                .filter(other -> feeds.stream().noneMatch(port -> is(port, other, Port.ERRORS)))
                .mapToLong(other -> other.errors.get())
                .sum();
    }

    private void addFeeds(RunStage fed, Set<Port> feeds) {
        for (Port port : fed.node.inputs()) {
            if (feeds.add(port)) {
                stages().filter(other -> other.id().equals(port.stage())).forEach(other -> addFeeds(other, feeds));
            }
        }
    }

    private Stream<RunStage> stages() {
        return stage.session.stages().stream();
    }

    private static boolean has(Collection<Port> ports, RunStage owner) {
        return ports.stream().anyMatch(port -> port.stage().equals(owner.id()));
    }

    private static boolean is(Port port, RunStage owner, String output) {
        return port.stage().equals(owner.id()) && port.output().equals(output);
    }
}
