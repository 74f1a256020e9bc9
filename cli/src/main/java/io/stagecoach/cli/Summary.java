package io.stagecoach.cli;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.state.Counts;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.Map;

/** Tells the user how a run ended. */
final class Summary {
    private static final int ERROR_ROWS_SHOWN = 5;

    private Summary() {}

    static void show(Report report, Console console) {
        if (report.status() == Report.Status.SUCCEEDED || Progress.read(report) > 0) {
            Map<String, Counts> counts = new LinkedHashMap<>();
            report.stages().forEach((id, stage) -> counts.put(id, stage.counts()));
            console.say(Table.ofCounts(counts).toString());
            report.stages()
                    .forEach((id, stage) -> stage.counters().forEach((name, count) -> {
                        if (count != 0) {
                            console.say(id + ": " + name + ": " + Figures.count(count));
                        }
                    }));
            console.log(
                    Level.INFO,
                    "",
                    report.pipeline() + " " + Report.word(report.status()) + " in " + Figures.time(report.elapsed()));
        }
        if (report.status() == Report.Status.FAILED && !report.errorRows().isEmpty()) {
            int shown = Math.min(ERROR_ROWS_SHOWN, report.errorRows().size());
            console.say("\nRejected:\n" + Table.ofRows(report.errorRows().subList(0, shown)) + "\n");
        }
        if (!report.message().isEmpty()) {
            console.say(report.message());
        }
    }
}
