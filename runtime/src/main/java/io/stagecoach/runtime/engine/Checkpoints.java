package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.Ledger;
import io.stagecoach.runtime.state.StateFolder;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The last checkpoint of each group of writers, from its target or from the ledger. */
final class Checkpoints {
    private final Ledger ledger;
    private final Map<WriterGroup, Checkpoint> last = new LinkedHashMap<>();
    private final Set<WriterGroup> inTarget = new HashSet<>();
    private final long sequence;

    /** @param ask gets the checkpoint that a group's target holds */
    Checkpoints(Flow flow, Ledger ledger, Function<WriterGroup, Optional<Checkpoint>> ask) {
        this.ledger = ledger;
        flow.groups().forEach(group -> note(group, ask.apply(group)));
        this.sequence =
                Math.max(ledger.sequence(), latest().map(Checkpoint::sequence).orElse(0L));
    }

    /** Takes what a group's target holds now. */
    void note(WriterGroup group, Optional<Checkpoint> own) {
        Optional<Checkpoint> kept = ledger.kept(group.key);
        if (own.isPresent()
                && own.get().sequence() >= kept.map(Checkpoint::sequence).orElse(0L)) {
            last.put(group, own.get());
            inTarget.add(group);
        } else {
            kept.ifPresent(checkpoint -> last.put(group, checkpoint));
        }
    }

    Optional<Checkpoint> of(WriterGroup group) {
        return Optional.ofNullable(last.get(group));
    }

    /** Whether the group's checkpoint came from its target, which proves that to be the same place. */
    boolean isInTarget(WriterGroup group) {
        return inTarget.contains(group);
    }

    Optional<Checkpoint> latest() {
        return last.values().stream().max(Comparator.comparingLong(Checkpoint::sequence));
    }

    /** The highest sequence number that has been committed. */
    long sequence() {
        return sequence;
    }

    boolean isBehind(WriterGroup group, long commit) {
        return of(group).map(Checkpoint::sequence).orElse(0L) < commit;
    }

    /** Whether the group has missed the last commit, and its rows for it are in the journal. */
    boolean isJournalled(WriterGroup group, StateFolder folder) {
        return isBehind(group, sequence) && Files.exists(folder.journal(sequence, group.key));
    }

    /** Whether the ledger knows of a commit that the next run depends on, and the first target does not. */
    boolean isMissing(Flow flow) {
        if (ledger.needed() == 0) {
            return false;
        }
        // A group for a table that has come since has no checkpoint to lose.
        Cut cut = latest().map(Cut::of).orElse(Cut.RESET);
        WriterGroup first = flow.groups().get(0);
        WriterGroup oldest = flow.groups().stream()
                .filter(group -> group.stage() == first.stage() && cut.writers().containsKey(group.key))
                .findFirst()
                .orElse(first);
        return isBehind(oldest, ledger.needed());
    }

    /** Whether the run that made a checkpoint has also been published. */
    boolean isFinished(Checkpoint checkpoint, Cut cut) {
        return checkpoint.last() && !ledger.isActive(cut.runKey());
    }
}
