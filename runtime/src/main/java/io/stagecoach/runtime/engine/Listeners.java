package io.stagecoach.runtime.engine;

import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.pipeline.Port;
import io.stagecoach.runtime.pipeline.Problems;
import io.stagecoach.runtime.pipeline.RowListener;
import io.stagecoach.runtime.pipeline.Suggestions;
import io.stagecoach.runtime.state.Counts;
import io.stagecoach.runtime.state.Cut;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The listeners and taps of one run, and what they are told of its commits; for the run's thread. */
final class Listeners {
    private final List<Map.Entry<String, RowListener>> listeners;
    private final List<Map.Entry<String, Consumer<String>>> taps = new ArrayList<>();
    private final IdentityHashMap<RowListener, Audience> eachOnce = new IdentityHashMap<>();

    /** What the commit that is under way has counted. */
    private Optional<Map<String, Counts>> pending = Optional.empty();

    private boolean attempted;

    Listeners(List<Map.Entry<String, RowListener>> ofPipeline) {
        listeners = new ArrayList<>(ofPipeline);
    }

    void add(String stage, RowListener listener) {
        listeners.add(Map.entry(stage, listener));
    }

    void tap(String output, Consumer<String> lines) {
        taps.add(Map.entry(output, lines));
    }

    /** Gives each stage its listeners, and adds a problem for each that names no stage or output. */
    void attach(Session session, Flow flow, Problems problems) {
        eachOnce.clear();
        Map<String, List<RowListener>> byStage = new LinkedHashMap<>();
        session.stages().forEach(stage -> byStage.put(stage.id(), new ArrayList<>()));
        List<Map.Entry<String, RowListener>> all = new ArrayList<>(listeners);
        for (Map.Entry<String, Consumer<String>> tap : taps) {
            Port port = Port.parse(tap.getKey(), Position.NONE);
            all.add(Map.entry(port.stage(), Tap.on(port, flow, session.secrets(), tap.getValue(), problems)));
        }
        for (Map.Entry<String, RowListener> entry : all) {
            List<RowListener> own = byStage.get(entry.getKey());
            if (own == null) {
                problems.add(
                        Position.NONE,
                        "there is no stage \"" + entry.getKey() + "\" to watch."
                                + Suggestions.offer(entry.getKey(), byStage.keySet()));
            } else {
                own.add(entry.getValue());
            }
        }
        for (RunStage stage : session.stages()) {
            List<RowListener> own = byStage.getOrDefault(stage.id(), List.of());
            stage.audience = new Audience(stage, own);
            own.forEach(listener -> eachOnce.putIfAbsent(listener, new Audience(stage, List.of(listener))));
        }
    }

    void committing(Cut cut) {
        pending = Optional.of(cut.counts());
    }

    void committed() {
        pending = Optional.empty();
        eachOnce.values().forEach(Audience::committed);
    }

    /** Called after each recovery, which shows whether a commit that was left in doubt took effect. */
    void recovered(Start start) {
        if (pending.isPresent() && pending.equals(start.ownCut().map(Cut::counts))) {
            committed();
        } else if (attempted) {
            eachOnce.values().forEach(Audience::retrying);
        }
        pending = Optional.empty();
        attempted = true;
    }
}
