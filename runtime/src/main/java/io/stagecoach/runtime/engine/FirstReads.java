package io.stagecoach.runtime.engine;

import io.stagecoach.api.Source;
import io.stagecoach.runtime.state.Cut;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Stops a run that would read an incremental source's table from its start, if that might repeat rows. */
final class FirstReads {
    private static final String NOT_EMPTY = "target-not-empty";
    private static final String SET_OFFSET = "Say where to start with `stagecoach state set`, or run with ";

    private final Flow flow;
    private final ResumeRules rules;

    FirstReads(Flow flow, ResumeRules rules) {
        this.flow = flow;
        this.rules = rules;
    }

    void requireNoRepeats(Start start) {
        Cut cut = start.cut().orElse(Cut.RESET);
        Set<String> present = flow.sources().stream().map(Step::key).collect(Collectors.toSet());
        List<String> lost = cut.splits().keySet().stream()
                .filter(key -> !present.contains(key))
                .toList();
        for (Destination destination : flow.destinations()) {
            List<Step> origins = destination.step.origins.stream()
                    .filter(origin -> flow.incremental().contains(origin.stage))
                    .toList();
            if (origins.isEmpty() || destination.step.errorRows) {
                continue;
            }
            boolean known = start.places().containsKey(destination);
            if (!known) {
                requireNoRows(destination, origins, start.cut().isPresent());
            }
            for (Step origin : origins) {
                if (!cut.splits().containsKey(origin.key())) {
                    requireNeverRead(origin, cut, known ? lost : List.of());
                }
            }
        }
    }

    /** @param resumable whether there is a checkpoint, without which --resume answers nothing */
    private void requireNoRows(Destination destination, List<Step> origins, boolean resumable) {
        Optional<String> doubt = doubt(destination, origins.stream().allMatch(FirstReads::upserts));
        if (doubt.isEmpty()) {
            return;
        }
        String message = doubt.get() + ", and no checkpoint says how far its source was read";
        if (!resumable) {
            throw new RunFailure(NOT_EMPTY, message, SET_OFFSET + "--restart to add every row of the source.", null);
        }
        rules.ask(NOT_EMPTY, message, SET_OFFSET + "--resume to add to it all the same.");
    }

    private static Optional<String> doubt(Destination destination, boolean upserts) {
        try {
            return destination.ask(target -> target.wouldRepeatRows(destination.load("", false), upserts))
                    ? Optional.of(destination.label() + ": it holds rows")
                    : Optional.empty();
        } catch (RunFailure failure) {
            if (!failure.code().equals(NOT_EMPTY)) {
                throw failure;
            }
            return Optional.of(String.valueOf(failure.getMessage()));
        }
    }

    /**
     * A table that the checkpoint has no offset for may have been read before, under this name or another.
     *
     * @param lost the tables that have just gone, and whose rows its destination may hold
     */
    private void requireNeverRead(Step table, Cut cut, List<String> lost) {
        String prefix = table.stage.id() + "/";
        Optional<String> doubt = cut.departed().contains(table.key())
                ? Optional.of("was read before, then was gone, and is back")
                : lost.stream()
                        .filter(key -> key.startsWith(prefix))
                        .findFirst()
                        .map(key -> "is new, and may be \"" + key.substring(prefix.length())
                                + "\", which is gone, under another name");
        if (doubt.isPresent() && !upserts(table)) {
            rules.ask(
                    "pipeline-changed",
                    table.stage.id() + ": \"" + table.dataset().name() + "\" " + doubt.get(),
                    SET_OFFSET + "--resume to read it from its start.");
        }
    }

    private static boolean upserts(Step table) {
        return table.stage.ask(Source.class, source -> source.upserts(table.dataset()));
    }
}
