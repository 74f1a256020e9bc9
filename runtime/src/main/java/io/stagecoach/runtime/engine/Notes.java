package io.stagecoach.runtime.engine;

import io.stagecoach.api.Guarantee;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.pipeline.Port;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What a user should know about a flow that has no problems. */
final class Notes {
    private Notes() {}

    /** Stages whose rows go nowhere. */
    static List<String> unread(Flow flow) {
        return flow.steps().stream()
                .filter(step -> step.kind != Step.Kind.WRITER)
                .filter(step -> step.outputs().stream()
                        .allMatch(output ->
                                output.equals(Port.ERRORS) || step.edges(output).isEmpty()))
                .map(step -> step.stage.id() + ": no stage reads its rows")
                .distinct()
                .toList();
    }

    /** Each target's guarantee, and what could not be checked. */
    static List<String> all(Flow flow) {
        Set<String> notes = new LinkedHashSet<>(unread(flow));
        Map<RunStage, Guarantee> promises = flow.promises();
        for (Destination destination : flow.destinations()) {
            String id = destination.step.stage.id();
            notes.add(id + ": " + explain(Objects.requireNonNull(promises.get(destination.step.stage))));
            if (!destination.step.dataset().schema().isKnown()) {
                notes.add(id + ": its input's fields are unknown until the first rows, so they were not checked");
            }
        }
        return List.copyOf(notes);
    }

    /** What earlier runs have left undone. */
    static List<String> ofState(Session session, Flow flow) {
        try {
            return SavedState.read(session, flow).notes();
        } catch (RunFailure | StageException e) {
            return List.of("the checkpoint could not be read: " + e.getMessage());
        }
    }

    private static String explain(Guarantee guarantee) {
        return switch (guarantee) {
            case AT_LEAST_ONCE -> "at least once; after a failure, rows may be written again";
            case IDEMPOTENT -> "idempotent; after a failure, rows may be written again to no effect";
            case ATOMIC -> "atomic; each commit is all or nothing, and one whose outcome is lost stops the next run";
            case EXACTLY_ONCE -> "exactly once";
        };
    }
}
