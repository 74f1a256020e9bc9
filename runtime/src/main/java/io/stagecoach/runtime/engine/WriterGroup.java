package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.state.Digest;
import io.stagecoach.runtime.state.Ledger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** The destinations that one thread writes, with one commit and one checkpoint. The first of them leads. */
final class WriterGroup {
    final List<Destination> members;

    /** Names the group's checkpoints and journal, whatever the address. */
    final String key;

    /** Whether this is a further writer of a destination that has several. */
    final boolean extra;

    WriterGroup(List<Destination> members, String key, boolean extra) {
        this.members = members;
        this.key = key;
        this.extra = extra;
    }

    Destination leader() {
        return members.get(0);
    }

    /** The members in the order in which to open them: a stage's first writer prepares, unless it is resumed. */
    List<Destination> resumedFirst(Predicate<Destination> resumed) {
        return members.stream()
                .sorted(Comparator.comparing(member -> !resumed.test(member)))
                .toList();
    }

    RunStage stage() {
        return leader().step.stage;
    }

    /** A digest of how the destinations are reached. */
    String address() {
        return Digest.of(leader().address);
    }

    /** The load with which the group's checkpoint is asked for. */
    Load load() {
        return leader().load(key, false);
    }

    /** The least that a member promises. */
    Guarantee guarantee() {
        return members.stream()
                .map(member -> member.guarantee)
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** Whether the target stores the checkpoint, as far as is known. */
    boolean storesCheckpoint() {
        return leader().guarantee == Guarantee.EXACTLY_ONCE;
    }

    /** Has the target settle its last commit, and returns the checkpoint that it holds. */
    Optional<Checkpoint> recover() {
        Optional<Checkpoint> own =
                storesCheckpoint() ? leader().ask(target -> target.recover(load())) : Optional.empty();
        for (Destination member : members) {
            member.guarantee = member.ask(target -> target.guarantee(member.load(key, false)));
        }
        return own;
    }

    /** The checkpoint that the target holds, read without any change. */
    Optional<Checkpoint> peek() {
        return storesCheckpoint() ? leader().ask(target -> target.peekCheckpoint(load())) : Optional.empty();
    }

    /**
     * Runs a commit, and keeps the ledger true whatever becomes of it.
     *
     * @param reachedTarget tells, after a failure, whether the target had been told to commit
     */
    void commit(Ledger ledger, String runKey, Checkpoint checkpoint, Runnable commit, BooleanSupplier reachedTarget) {
        Guarantee guarantee = guarantee();
        ledger.beforeCommit(runKey, key, guarantee, checkpoint);
        try {
            commit.run();
        } catch (RunFailure failure) {
            if (reachedTarget.getAsBoolean() && !(failure.getCause() instanceof StageException)) {
                throw failure.inDoubt();
            }
            ledger.settle(key, false);
            throw failure;
        }
        ledger.afterCommit(key, guarantee, checkpoint);
    }
}
