package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.library.StageType;
import io.stagecoach.runtime.pipeline.Settings;
import io.stagecoach.runtime.pipeline.StageNode;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.PlaceState;
import io.stagecoach.security.Grants;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What another process must know of an attempt to do a share of it, with no need to ask the stages again. It holds the
 * secrets. Steps are named by their places in the flow.
 */
record RunCopy(
        Settings settings,
        Level threshold,
        List<String> secrets,
        boolean follow,
        Context.History history,
        List<LibraryCopy> libraries,
        List<StageCopy> stages,
        FlowCopy flow,
        String runKey,
        long sequence,
        Optional<Checkpoint> cut,
        Map<Integer, PlaceState> places) {
    /** @param grants what the policy gives it */
    @SuppressWarnings("ArrayRecordComponent")
    record LibraryCopy(String id, Library.Origin origin, byte[] grants) {}

    @SuppressWarnings("ArrayRecordComponent")
    record StageCopy(
            String id,
            String library,
            String provider,
            Descriptor.Kind kind,
            Map<String, Object> options,
            byte[] grants,
            Map<String, String> shared) {
        static StageCopy of(RunStage stage) {
            StageNode node = stage.node;
            return new StageCopy(
                    node.id(),
                    node.type().library().id(),
                    node.type().provider(),
                    node.kind(),
                    node.options(),
                    node.grants().encode(),
                    Map.copyOf(stage.shared));
        }

        /** A node with what making instances takes. The wiring is in the flow. */
        StageNode toNode(Library loaded) throws IOException {
            return new StageNode(
                    id,
                    new StageType(new Descriptor(id, kind, false, "", List.of()), loaded, provider, null),
                    options,
                    Grants.decode(grants),
                    List.of(),
                    Optional.empty(),
                    "",
                    List.of(),
                    List.of(),
                    new Node.Members(Map.of(), Position.NONE));
        }
    }

    static RunCopy of(Attempt attempt) {
        Session session = attempt.session;
        Start start = attempt.start;
        Map<Integer, PlaceState> places = new HashMap<>();
        start.places()
                .forEach((destination, place) -> places.put(attempt.flow.steps().indexOf(destination.step), place));
        return new RunCopy(
                session.settings(),
                session.environment().threshold(),
                session.secrets().values(),
                attempt.follow,
                session.history,
                Baggage.librariesOf(session).stream()
                        .map(library -> new LibraryCopy(
                                library.id(), library.origin(), library.grants().encode()))
                        .toList(),
                session.stages().stream().map(StageCopy::of).toList(),
                FlowCopy.of(attempt.flow),
                start.runKey(),
                start.sequence(),
                start.cut().map(cut -> new Checkpoint(start.sequence(), false, cut.toBytes())),
                places);
    }

    Start toStart(Flow rebuilt) {
        Map<Destination, PlaceState> known = new HashMap<>();
        for (Destination destination : rebuilt.destinations()) {
            Optional.ofNullable(places.get(rebuilt.steps().indexOf(destination.step)))
                    .ifPresent(place -> known.put(destination, place));
        }
        return new Start(runKey, "", sequence, cut.map(Cut::of), known, false);
    }

    @Override
    public String toString() {
        return "a copy of a run";
    }
}
