package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.runtime.pipeline.Port;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps the first rows of each output for a preview, and ends each source once it has given that many. */
final class Sampler implements Observer {
    private final int rows;
    private final Map<String, Samples> samples = new LinkedHashMap<>();
    private final Map<Step, Long> read = new ConcurrentHashMap<>();

    Sampler(Session session, Flow flow, int rows) {
        this.rows = rows;
        for (Step step : flow.steps()) {
            for (String output : step.outputs()) {
                if (step.kind != Step.Kind.WRITER && !output.equals(Port.EVENTS)) {
                    samples.put(name(step, output), new Samples(session.secrets(), rows));
                }
            }
        }
    }

    /** Moves the rows through all but the targets. */
    void read(Session session, Flow flow) {
        List<RunStage> stages =
                session.stages().stream().filter(stage -> !stage.isTarget()).toList();
        Start start = new Start(session.nonce(), "", 0, Optional.empty(), Map.of(), false);
        try (Attempt attempt = new Attempt(session, flow, start, this, new Tapes(Set.of()), rows, false)) {
            stages.forEach(stage -> stage.tell(Lifecycle.class, Lifecycle::begin));
            attempt.launch(new LocalCrew(attempt, null));
            while (!attempt.awaitDrained()) {
                attempt.check();
            }
            stages.forEach(stage -> stage.expected.complaint().ifPresent(text -> stage.log.log(Level.WARNING, text)));
        } finally {
            stages.forEach(stage -> stage.runInstance().tidy("discard", Lifecycle::discard));
        }
    }

    @Override
    public void emitted(Step step, String output, Batch batch) {
        read.merge(step, (long) batch.size(), Long::sum);
        Samples kept = samples.get(name(step, output));
        if (kept != null) {
            kept.add(batch);
        }
    }

    /** A side input is read whole, or a lookup would show misses that a run does not have. */
    @Override
    public boolean hasSeenEnough(Step source) {
        return read.getOrDefault(source, 0L) >= rows && !source.feedsSideInput();
    }

    /** The rows of each output, leaving out an {@code errors} output that has none. */
    Map<String, List<Map<String, @Nullable Object>>> rows() {
        Map<String, List<Map<String, @Nullable Object>>> shown = new LinkedHashMap<>();
        samples.forEach((name, kept) -> {
            if (!kept.rows().isEmpty() || !name.contains("." + Port.ERRORS)) {
                shown.put(name, kept.rows());
            }
        });
        return shown;
    }

    private static String name(Step step, String output) {
        String dataset = step.dataset().name();
        return step.stage.id()
                + (output.equals(BatchMaker.MAIN) ? "" : "." + output)
                + (dataset.isEmpty() ? "" : " (" + dataset + ")");
    }
}
