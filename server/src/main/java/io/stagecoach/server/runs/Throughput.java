package io.stagecoach.server.runs;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.StageReport;
import io.stagecoach.runtime.library.Descriptor;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A run's rates, now and since its start. Its points merge in pairs when there are too many. */
final class Throughput {
    private static final int MOST_POINTS = 300;
    private static final long NANOS = 1_000_000_000;

    private final List<Total> totals = new ArrayList<>();
    private final Instant start;
    private Total latest = new Total(0, 0, 0, 0);
    private Map<String, Long> readByStage = Map.of();
    private volatile Map<String, Double> rates = Map.of();
    private int stride = 1;
    private long readings;

    /** Rows a second since the point before. */
    record Point(Instant time, double read, double written, double errors) {}

    private record Total(long nanos, long read, long written, long errors) {}

    Throughput(Instant start) {
        this.start = start;
        totals.add(latest);
    }

    synchronized void add(Report report) {
        long nanos = report.elapsed().toNanos() - latest.nanos();
        if (nanos <= 0) {
            return;
        }
        Map<String, Long> read = new HashMap<>();
        Map<String, Double> now = new HashMap<>();
        report.stages().forEach((id, stage) -> {
            read.put(id, readHere(stage));
            now.put(id, rate(readHere(stage) - readByStage.getOrDefault(id, 0L), nanos));
        });
        readByStage = read;
        rates = now;
        boolean first = latest.read() == 0 && RunView.sum(report, null, StageReport::readBefore) > 0;
        long errors = RunView.sum(report, null, stage -> stage.counts().errors());
        if (first) {
            // A resumed run starts with the errors of the one before.
            totals.replaceAll(total -> new Total(total.nanos(), total.read(), total.written(), errors));
        }
        latest = new Total(
                report.elapsed().toNanos(),
                RunView.sum(report, Descriptor.Kind.SOURCE, Throughput::readHere),
                RunView.sum(report, Descriptor.Kind.TARGET, Throughput::readHere),
                errors);
        if (++readings % stride == 0) {
            totals.add(latest);
        }
        if (totals.size() > MOST_POINTS) {
            List<Total> halved = IntStream.range(0, totals.size())
                    .filter(index -> index % 2 == 0)
                    .mapToObj(totals::get)
                    .toList();
            totals.clear();
            totals.addAll(halved);
            stride *= 2;
        }
    }

    private static long readHere(StageReport stage) {
        return stage.counts().read() - stage.readBefore();
    }

    double rateOf(String stage) {
        return rates.getOrDefault(stage, 0.0);
    }

    synchronized List<Point> points() {
        List<Total> all = new ArrayList<>(totals);
        if (!all.get(all.size() - 1).equals(latest)
                && latest.nanos() > all.get(all.size() - 1).nanos()) {
            all.add(latest);
        }
        List<Point> points = new ArrayList<>();
        for (int index = 1; index < all.size(); index++) {
            Total from = all.get(index - 1);
            Total to = all.get(index);
            long nanos = to.nanos() - from.nanos();
            points.add(new Point(
                    start.plusNanos(to.nanos()).truncatedTo(ChronoUnit.MILLIS),
                    rate(to.read() - from.read(), nanos),
                    rate(to.written() - from.written(), nanos),
                    rate(to.errors() - from.errors(), nanos)));
        }
        return points;
    }

    /** Counts fall when a run goes back to its last commit. */
    private static double rate(long rows, long nanos) {
        return Math.round(10.0 * (double) Math.max(0, rows) * NANOS / (double) nanos) / 10.0;
    }
}
