package io.stagecoach.server.runs;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.state.Counts;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Counts runs and their rows, by pipeline. */
final class RunMetrics {
    private final MeterRegistry registry;

    RunMetrics(MeterRegistry registry, Map<?, ?> running) {
        this.registry = registry;
        Gauge.builder("stagecoach.runs.active", running, Map::size)
                .description("Runs under way")
                .register(registry);
    }

    /** Adds what the run has moved since it was last counted. */
    void count(LiveRun run, Report report) {
        Counts now = new Counts(
                RunView.sum(
                        report, Descriptor.Kind.SOURCE, stage -> stage.counts().read() - stage.readBefore()),
                RunView.sum(
                        report, Descriptor.Kind.TARGET, stage -> stage.counts().read() - stage.readBefore()),
                RunView.sum(report, null, stage -> stage.counts().errors()));
        Counts before = run.counted.getAndAccumulate(now, RunMetrics::highest);
        add("read", run, now.read() - before.read());
        add("sent", run, now.written() - before.written());
        add("rejected", run, now.errors() - before.errors());
    }

    private static Counts highest(Counts one, Counts other) {
        return new Counts(
                Math.max(one.read(), other.read()),
                Math.max(one.written(), other.written()),
                Math.max(one.errors(), other.errors()));
    }

    private void add(String what, LiveRun run, long rows) {
        registry.counter("stagecoach.rows." + what, "pipeline", run.begun.pipeline())
                .increment((double) Math.max(0, rows));
    }

    void ended(RunView run) {
        registry.timer("stagecoach.run", "pipeline", run.pipeline(), "status", Report.word(run.status()))
                .record(Math.round(run.seconds() * 1000), TimeUnit.MILLISECONDS);
    }
}
