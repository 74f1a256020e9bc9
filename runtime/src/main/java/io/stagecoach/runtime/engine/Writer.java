package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Target;
import io.stagecoach.runtime.state.BatchFile;
import io.stagecoach.runtime.state.PipelineState;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a target's writer. Unless it is the one that commits first, it also journals the rows that it is given. */
final class Writer extends Station {
    final Destination destination;

    private final @Nullable PipelineState journalOwner;
    private long sequence;
    private long rejected;
    private boolean unflushed;
    private boolean committedAll;
    private volatile boolean committing;
    private @Nullable BatchFile journal;
    private volatile @Nullable Instance<Target> instance;

    @SuppressWarnings("NullAway.Init")
    private Outputs outputs;

    /** @param journalOwner null for the writer that commits first */
    Writer(Attempt attempt, Destination destination, @Nullable PipelineState journalOwner) {
        super(attempt, destination.step);
        this.destination = destination;
        this.journalOwner = journalOwner;
        this.sequence = attempt.start.sequence() + 1;
    }

    @Override
    void open() {
        outputs = attempt.outputs(step, (output, batch) -> {
            rejected += batch.size();
            route.emit(step, output, batch);
        });
        instance = new Instance<>(step.stage, Target.class, attempt.halt, outputs);
        run(target -> target.open(destination.load(attempt.start.resumed().contains(destination.key))));
        unflushed = true;
    }

    @Override
    void handle(Batch batch, boolean side) {
        journal().ifPresent(file -> file.add(batch));
        step.stage.read.addAndGet(batch.size());
        route.startFrom(batch.key());
        unflushed = true;
        run(target -> target.write(batch));
    }

    @Override
    void finish() {
        flush();
    }

    /** Gets ready to commit, and returns how many rows were rejected since the last commit. */
    long prepare() {
        flush();
        journal().ifPresent(BatchFile::sync);
        return rejected;
    }

    boolean commit(Checkpoint checkpoint) {
        committing = true;
        Objects.requireNonNull(instance).insist(target -> target.commit(checkpoint));
        committing = false;
        committedAll = checkpoint.last();
        sequence = checkpoint.sequence() + 1;
        rejected = 0;
        closeJournal();
        return true;
    }

    /** Whether the target was told to commit and has not said that it did. */
    boolean isCommitting() {
        return committing;
    }

    /** Asks the target, from another thread, to end what it is doing. */
    void cancel() {
        Instance<Target> target = instance;
        if (target != null) {
            target.cancel();
        }
    }

    @Override
    void close() {
        Instance<Target> target = instance;
        if (target != null) {
            if (!committedAll) {
                target.tidy("abort", Target::abort);
            }
            target.close();
        }
        closeJournal();
    }

    private void flush() {
        if (unflushed) {
            unflushed = false;
            run(Target::flush);
        }
    }

    private void run(Instance.Action<Target> action) {
        Objects.requireNonNull(instance).tell(action);
        outputs.flush();
    }

    private Optional<BatchFile> journal() {
        if (journal == null && journalOwner != null) {
            journal = BatchFile.create(journalOwner.journal(sequence, destination.key));
        }
        return Optional.ofNullable(journal);
    }

    private void closeJournal() {
        if (journal != null) {
            journal.close();
            journal = null;
        }
    }
}
