package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.ErrorOperation;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.RowWriter;
import io.stagecoach.runtime.pipeline.Port;
import io.stagecoach.runtime.rows.GatheringMaker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The outputs of one lane instance, its errors included. They hand on each batch as it fills, and the rest on flush. */
final class Outputs {
    private final Step step;
    private final Halt halt;
    private final BiConsumer<String, Batch> receiver;
    private final int batchSize;
    private final Map<String, Output> outputs = new LinkedHashMap<>();
    private final Output errors;
    private final Thread owner = Thread.currentThread();
    private boolean noMoreData;

    /** Where the last rejected row came from, if it was a delete. */
    private @Nullable String rejectedDelete;

    private Consumer<Row> onReject = row -> {};

    /** @param receiver takes an output's name and a batch that is not empty */
    Outputs(Step step, Halt halt, int batchSize, BiConsumer<String, Batch> receiver) {
        this.step = step;
        this.halt = halt;
        this.batchSize = batchSize;
        this.receiver = receiver;
        this.errors = new Output(Port.ERRORS);
    }

    BatchMaker main() {
        return output(BatchMaker.MAIN);
    }

    /** Whether the stage has said that there is no more data, since this was last asked. */
    boolean takeNoMoreData() {
        boolean said = noMoreData;
        noMoreData = false;
        return said;
    }

    /** Shows each rejected row to {@code watcher} as the stage gave it. */
    void onReject(Consumer<Row> watcher) {
        onReject = watcher;
    }

    void reject(Row row, String code, @Nullable String field, String message) {
        requireWholeKeyChange(row, message);
        List<Field> names = ErrorFields.ALL;
        RowWriter error = errors.add(row)
                .set(names.get(0).name(), step.stage.id())
                .set(names.get(1).name(), code)
                .set(names.get(2).name(), field)
                .set(names.get(3).name(), step.stage.session.secrets().mask(String.valueOf(message)));
        onReject.accept(row);
        if (!row.batch().onlyInserts()) {
            error.set(ErrorFields.OPERATION, ErrorOperation.name(row));
        }
        if (!errorsAreRead()) {
            errors.flush();
        }
    }

    /** An error row for the new key alone would leave the old row deleted. */
    private void requireWholeKeyChange(Row row, String message) {
        if (row.batch().hasNewKey(row.index()) && errorsAreRead() && !step.errorRows && !followsRejectedDelete(row)) {
            throw halt.raise(new RunFailure(
                    "key-change-refused",
                    step.stage.id() + ": a row whose key has changed (" + row.origin() + ") was rejected without the"
                            + " delete of its old key: " + message,
                    "Mend the row, or reject it before its operation is set.",
                    null));
        }
        rejectedDelete = row.operation() == Operation.DELETE ? row.origin() : null;
    }

    /** The halves come from one row of a source, or from two in a row if they were stored as error rows. */
    private boolean followsRejectedDelete(Row row) {
        return row.origin().equals(rejectedDelete)
                || (row.index() > 0 && row.batch().row(row.index() - 1).origin().equals(rejectedDelete));
    }

    boolean errorsAreRead() {
        return step.errorsAreRead();
    }

    void flush() {
        outputs.values().forEach(Output::flush);
        errors.flush();
    }

    private Output output(String name) {
        Output output = outputs.get(name);
        if (output == null) {
            if (!step.hasOutput(name) || name.equals(Port.ERRORS) || name.equals(Port.EVENTS)) {
                throw new IllegalArgumentException("the stage did not declare the output \"" + name + "\"");
            }
            output = new Output(name);
            outputs.put(name, output);
        }
        return output;
    }

    private final class Output extends GatheringMaker {
        private final String name;

        Output(String name) {
            super(batchSize, owner);
            this.name = name;
        }

        @Override
        public BatchMaker to(String output) {
            return output(output);
        }

        @Override
        public void noMoreData() {
            noMoreData = true;
        }

        @Override
        protected void refuseThread() {
            throw halt.raise(new RunFailure(
                    "wrong-thread", step.stage.id() + ": a row was added or rejected from another thread", "", null));
        }

        @Override
        protected void send(Batch batch) {
            try {
                step.stage.sandbox.leave(() -> {
                    receiver.accept(name, batch);
                    return true;
                });
            } catch (RuntimeException | Error thrown) {
                // The exception travels through the stage's code, which might swallow it.
                throw halt.raise(RunFailure.of(thrown));
            }
        }
    }
}
