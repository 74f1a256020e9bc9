package io.stagecoach.datax;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.StageReport;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;

/** The counts of a run, under the labels and in the layout that scripts around DataX look for. */
final class ClosingSummary {
    private static final List<String> UNITS = List.of("KB", "MB", "GB", "TB");
    private static final int KILO = 1024;

    private ClosingSummary() {}

    static String of(Report report, ZoneId zone) {
        long read = sum(report, Assembly.READER, stage -> stage.counts().read());
        long dirty = sum(report, "", stage -> stage.counts().errors());
        long entered = sum(report, Assembly.THROTTLE, stage -> stage.counts().written());
        long failed = sum(report, Assembly.TRANSFORMER, stage -> stage.counts().errors());
        long filtered = sum(
                        report,
                        Assembly.TRANSFORMER,
                        stage -> stage.counts().read() - stage.counts().written())
                - failed;
        long bytes = sum(report, Assembly.THROTTLE, stage -> stage.counters().getOrDefault("bytes", 0L));
        long seconds = report.elapsed().toSeconds();
        double divisor = Math.max(1, report.elapsed().toMillis() / 1000.0);
        DateTimeFormatter clock =
                DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).withZone(zone);
        String text = line("任务启动时刻", clock.format(report.started()))
                + line("任务结束时刻", clock.format(report.started().plus(report.elapsed())))
                + line("任务总计耗时", seconds + "s")
                + line("任务平均流量", size(bytes / divisor) + "/s")
                + line("记录写入速度", (long) ((entered - failed - filtered) / divisor) + "rec/s")
                + line("读出记录总数", read - filtered)
                + line("读写失败总数", dirty);
        if (sum(report, Assembly.TRANSFORMER, stage -> stage.counts().read()) == 0) {
            return text;
        }
        return text + "\n" + line("Transformer成功记录总数", entered - failed) + line("Transformer失败记录总数", failed)
                + line("Transformer过滤记录总数", filtered);
    }

    private static long sum(Report report, String idStart, ToLongFunction<StageReport> count) {
        return report.stages().entrySet().stream()
                .filter(stage -> stage.getKey().startsWith(idStart))
                .map(Map.Entry::getValue)
                .mapToLong(count)
                .sum();
    }

    private static String line(String label, Object value) {
        return String.format(Locale.ROOT, "%-26s: %19s\n", label, value);
    }

    private static String size(double bytes) {
        if (bytes < KILO) {
            return (long) bytes + "B";
        }
        int unit = 0;
        double amount = bytes / KILO;
        for (; amount >= KILO && unit < UNITS.size() - 1; unit++) {
            amount /= KILO;
        }
        return String.format(Locale.ROOT, "%.2f%s", amount, UNITS.get(unit));
    }
}
