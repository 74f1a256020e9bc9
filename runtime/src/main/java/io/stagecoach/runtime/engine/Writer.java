package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.runtime.state.WriterState;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a group's writers. Unless it is the group that commits first, it also journals the rows that it is given. */
final class Writer extends Station {
    final WriterGroup group;
    final Transaction transaction;

    private final @Nullable Journals journals;
    private long sequence;
    private Journals.@Nullable Open journal;

    /** @param journals null for the group that commits first */
    Writer(Attempt attempt, WriterGroup group, @Nullable Journals journals) {
        super(attempt, group.members.stream().map(member -> member.step).toList());
        this.group = group;
        this.transaction = new Transaction(group, attempt.halt);
        this.journals = journals;
        this.sequence = attempt.start.sequence() + 1;
    }

    @Override
    void open() {
        for (Destination member : group.resumedFirst(attempt.start::resumes)) {
            transaction.open(
                    member,
                    attempt.start.resumes(member),
                    attempt.start.placeOf(member),
                    (output, batch) -> route.emit(member.step, output, batch));
        }
        transaction.announceWrittenRows();
    }

    @Override
    void handle(Step step, Batch batch, boolean side) {
        journal().ifPresent(file -> file.add(transaction.destinationOf(step).id(), batch));
        route.count(step, batch);
        route.startFrom(batch.key());
        transaction.write(step, batch);
    }

    @Override
    void finish() {
        transaction.flush();
    }

    /** Gets ready to commit, and returns what the checkpoint is to hold. */
    WriterState prepare() {
        transaction.flush();
        journal().ifPresent(Journals.Open::sync);
        return transaction.state();
    }

    boolean commit(Checkpoint checkpoint) {
        transaction.commit(checkpoint);
        sequence = checkpoint.sequence() + 1;
        closeJournal();
        return true;
    }

    @Override
    void close() {
        transaction.close();
        closeJournal();
    }

    private Optional<Journals.Open> journal() {
        if (journal == null && journals != null) {
            journal = journals.open(sequence, group.key);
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
