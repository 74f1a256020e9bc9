package io.stagecoach.server.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Watch;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.state.Counts;
import io.stagecoach.server.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;

/** A run that is under way. */
final class LiveRun {
    private static final int ROWS_KEPT = 20;
    private static final int IDLE_SECONDS = 10;

    final RunView begun;
    final Request request;
    final Guest guest;
    final Watch watch;
    final Throughput throughput;
    final CountDownLatch ended = new CountDownLatch(1);

    /** Whether someone has told it to stop. */
    volatile boolean told;

    /** Whether the history says that it can be resumed. */
    volatile boolean resumable;

    /** The totals that the metrics have. */
    final AtomicReference<Counts> counted = new AtomicReference<>(Counts.NONE);

    private RunView recorded;

    LiveRun(RunView begun, Request request, Guest guest) {
        this.begun = begun;
        this.recorded = begun;
        this.request = request;
        this.guest = guest;
        this.watch = guest.run.watchLatest(ROWS_KEPT);
        this.throughput = new Throughput(begun.started());
    }

    RunView view() {
        return detail().run();
    }

    /** Where it stands, if it has committed rows or gone on for a while since this last told. One thread asks. */
    Optional<RunView> takeNews() {
        RunView now = view();
        if (now.written() == recorded.written() && now.seconds() < recorded.seconds() + IDLE_SECONDS) {
            return Optional.empty();
        }
        recorded = now;
        return Optional.of(now);
    }

    private RunView.Detail detail() {
        return detail(RunView.Status.RUNNING, guest.run.progress());
    }

    RunView.Detail detail(RunView.Status status, Report report) {
        List<RunView.StageCounts> stages = new ArrayList<>();
        report.stages()
                .forEach((id, stage) -> stages.add(RunView.StageCounts.of(
                        id, stage, status == RunView.Status.RUNNING ? throughput.rateOf(id) : 0)));
        double rate = stages.stream()
                .filter(stage -> stage.kind() == Descriptor.Kind.SOURCE)
                .mapToDouble(RunView.StageCounts::rate)
                .sum();
        return new RunView.Detail(begun.at(status, report, told, rate), guest.outline, stages);
    }

    /** One part of the run as JSON. */
    String json(History.Part part, RunView.Status status, Report report) {
        return switch (part) {
            case DETAIL -> Wire.write(detail(status, report));
            case REPORT -> new String(report.toJson(), UTF_8);
            case THROUGHPUT -> Wire.write(throughput.points());
            case ERRORS -> Wire.write(Rows.rejectedIn(watch.samples()));
        };
    }
}
