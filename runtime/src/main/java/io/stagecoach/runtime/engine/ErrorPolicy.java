package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Load;
import io.stagecoach.api.Row;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.pipeline.Port;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides when rejected rows fail a run, and keeps the first of them for the report. */
final class ErrorPolicy implements Observer {
    private static final int ROWS_SHOWN = 100;

    private final Session session;
    private final Flow flow;
    private final Samples samples;

    ErrorPolicy(Session session, Flow flow) {
        this.session = session;
        this.flow = flow;
        this.samples = new Samples(session.secrets(), ROWS_SHOWN);
    }

    List<Map<String, @Nullable Object>> firstRows() {
        return samples.rows();
    }

    @Override
    public void emitted(Step step, String output, Batch batch) {
        if (!output.equals(Port.ERRORS)) {
            return;
        }
        samples.add(batch);
        if (!step.errorsAreRead()) {
            Row row = batch.row(0);
            String message = String.valueOf(row.getString("error_message"));
            throw new RunFailure(
                    String.valueOf(row.getString("error_code")),
                    step.stage.id() + ": "
                            + (row.origin().isEmpty()
                                    ? message
                                    : message.replaceFirst("\\.$", "") + " (" + row.origin() + ")"),
                    "To keep going, add a stage with `input: " + step.stage.id() + ".errors`.",
                    null);
        }
        requireRowLimit();
    }

    private void requireRowLimit() {
        beyondRowLimit().ifPresent(failure -> {
            throw failure;
        });
    }

    Optional<RunFailure> beyondRowLimit() {
        long limit = session.settings().maxErrorRows();
        return errors() > limit ? Optional.of(overLimit(Long.toString(limit))) : Optional.empty();
    }

    /** The first rows but for so many. Their values are text or null. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    List<Map<String, String>> firstRowsFrom(int skipped) {
        List<Map<String, String>> rows = (List) firstRows();
        return rows.subList(skipped, rows.size());
    }

    /** Takes the first rows of another process. */
    void keep(List<Map<String, String>> rows) {
        rows.forEach(row -> samples.addShown(new LinkedHashMap<>(row)));
    }

    /** Called when every row so far has been written or rejected. */
    void checkBeforeCommit(boolean last) {
        requireRowLimit();
        long errors = errors();
        long read = session.stages().stream()
                .filter(stage -> stage.node.kind() == Descriptor.Kind.SOURCE)
                .mapToLong(stage -> stage.read.get())
                .sum();
        double percent = session.settings().maxErrorPercent();
        // A row that is exploded, or whose key changes, can give several error rows.
        boolean allowsAll = percent == 100;
        if (!allowsAll && errors > 0 && 100.0 * (double) errors > percent * (double) Math.max(read, 1)) {
            throw overLimit(BigDecimal.valueOf(percent).stripTrailingZeros().toPlainString() + "% of the " + read
                    + " rows read");
        }
        if (last && !allowsAll && flow.mode() != Load.Mode.INCREMENTAL && rejectedEverything()) {
            throw new RunFailure("all-rejected", "every row was rejected (" + errors + " in all)", "", null);
        }
    }

    private boolean rejectedEverything() {
        boolean someStageKeptNothing = session.stages().stream()
                .map(RunStage::counts)
                .anyMatch(counts -> counts.errors() > 0 && counts.errors() >= counts.read());
        return someStageKeptNothing
                && flow.destinations().stream()
                        .filter(destination -> !destination.step.errorRows)
                        .map(destination -> destination.step.stage.counts())
                        .allMatch(counts -> counts.read() <= counts.errors());
    }

    private RunFailure overLimit(String limit) {
        long errors = errors();
        return new RunFailure(
                "error-limit",
                (errors == 1 ? "1 row was" : errors + " rows were") + " rejected, and `errorLimit` allows " + limit,
                "",
                null);
    }

    private long errors() {
        return session.stages().stream().mapToLong(stage -> stage.errors.get()).sum();
    }
}
