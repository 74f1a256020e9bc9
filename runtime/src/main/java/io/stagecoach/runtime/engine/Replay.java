package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Target;
import io.stagecoach.runtime.state.BatchFile;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.Ledger;
import java.nio.file.Path;

/** Writes a journal to the destination that missed its commit, on the run's thread. */
final class Replay {
    private final Session session;
    private final Destination destination;
    private final Ledger ledger;
    private long rejected;

    Replay(Session session, Destination destination, Ledger ledger) {
        this.session = session;
        this.destination = destination;
        this.ledger = ledger;
    }

    /** @param begun whether the run had committed to the destination before */
    void run(Path journal, Checkpoint checkpoint, Cut cut, boolean begun) {
        // What the target rejected the first time is in the journal of whatever reads its errors.
        Outputs outputs = new Outputs(
                destination.step,
                new Halt(),
                session.settings().batchSize(),
                (name, batch) -> rejected += batch.size());
        try (BatchFile batches = BatchFile.open(journal);
                Instance<Target> writer =
                        new Instance<>(destination.step.stage, Target.class, session.halt(), outputs)) {
            try {
                writer.tell(target -> target.open(destination.load(begun)));
                batches.forEach(batch -> writer.tell(target -> target.write(batch)));
                writer.tell(Target::flush);
                outputs.flush();
                requireSameRejects(cut.writers().getOrDefault(destination.key, 0L));
                commit(writer, checkpoint, cut);
            } catch (RuntimeException e) {
                writer.tidy("abort", Target::abort);
                throw e;
            }
        }
    }

    private void requireSameRejects(long expected) {
        if (rejected != expected) {
            throw new RunFailure(
                    "replay-differs",
                    destination.step.stage.id() + ": of the rows of an interrupted commit it now rejects " + rejected
                            + ", and then rejected " + expected,
                    "Undo what has changed at the target and run again, or run with --restart.",
                    null);
        }
    }

    private void commit(Instance<Target> writer, Checkpoint checkpoint, Cut cut) {
        destination.commit(
                ledger, cut.runKey(), checkpoint, () -> writer.insist(target -> target.commit(checkpoint)), () -> true);
    }
}
