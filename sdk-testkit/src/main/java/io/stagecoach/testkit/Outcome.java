package io.stagecoach.testkit;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.StageReport;
import io.stagecoach.runtime.pipeline.Port;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a stage gave. Rows are those that the run committed, as maps in the order of their fields. Values
 * have the classes that a next stage would see, so every whole number is a {@code Long}.
 */
public final class Outcome {
    private static final int LINES_SHOWN = 10;

    private final String stage;
    private final Report report;
    private final Map<String, List<Batch>> outputs;
    private final List<String> log;
    private final @Nullable Throwable thrown;

    Outcome(
            String stage,
            Report report,
            Map<String, List<Batch>> outputs,
            List<String> log,
            @Nullable Throwable thrown) {
        this.stage = stage;
        this.report = report;
        this.outputs = outputs;
        this.log = log;
        this.thrown = thrown;
    }

    /** The rows that a source or processor passed on. */
    public List<Map<String, @Nullable Object>> rows() {
        return rows(BatchMaker.MAIN);
    }

    /** The rows of one of a processor's further outputs. */
    public List<Map<String, @Nullable Object>> rows(String output) {
        return Rows.in(batches(output)).map(Row::toMap).toList();
    }

    /** The rejected rows, each with {@code error_stage}, {@code error_code}, {@code error_field} and {@code error_message}. */
    public List<Map<String, @Nullable Object>> errors() {
        return rows(Port.ERRORS);
    }

    /** The operation of each of the {@link #rows()}. */
    public List<Operation> operations() {
        return Rows.in(batches(BatchMaker.MAIN)).map(Row::operation).toList();
    }

    /** An output's rows with their types and operations. The usual output is {@link BatchMaker#MAIN}. */
    public List<Batch> batches(String output) {
        List<Batch> batches = outputs.get(output);
        if (batches == null) {
            throw new IllegalArgumentException(stage + " has no output \"" + output + "\"; it has " + outputs());
        }
        return batches;
    }

    /** What the stage logged and printed, and what the runtime said, with secrets masked; the last 10,000 lines. */
    public List<String> log() {
        return log;
    }

    /** Why the run failed, as a user would read it; empty after most runs that succeed. */
    public String message() {
        // The trace is the cause of the test's failure.
        return report.message().replace("\n  --verbose shows the stack trace.", "");
    }

    /** The run's report. The stage's id in it is the stage's name. */
    public Report report() {
        return report;
    }

    /** The stage's own part of the report: its counts, its counters and its guarantee. */
    public StageReport stageReport() {
        StageReport own = report.stages().get(stage);
        if (own == null) {
            throw new IllegalStateException(stage + " did not run: " + message());
        }
        return own;
    }

    Set<String> outputs() {
        return outputs.keySet();
    }

    boolean isSuccess() {
        return report.status() == Report.Status.SUCCEEDED;
    }

    /** This outcome, unless it is a failure. */
    Outcome succeeded() {
        if (isSuccess()) {
            return this;
        }
        String ending = report.status() == Report.Status.INVALID ? " can't start.\n" : " failed.\n";
        throw new AssertionError(stage + ending + message() + tailOf(log), thrown);
    }

    /** The last lines of a log, without stack frames and repeats, to end a message with. */
    static String tailOf(List<String> lines) {
        List<String> log = lines.stream()
                .filter(line -> !line.startsWith("\tat "))
                .distinct()
                .toList();
        return log.isEmpty()
                ? ""
                : "\nIts log ends with:\n    "
                        + String.join("\n    ", log.subList(Math.max(0, log.size() - LINES_SHOWN), log.size()));
    }
}
