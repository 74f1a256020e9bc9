package io.stagecoach.runtime.state;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Guarantee;
import io.stagecoach.runtime.document.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What the state folder knows of one pipeline's commits. Each change is on disk before its method returns. */
public final class Ledger {
    private static final int FORMAT = 1;
    private static final int MAX_FINISHED_IDS = 10_000;

    private final Path file;
    private final Map<String, Checkpoint> kept = new LinkedHashMap<>();
    private final Map<String, Checkpoint> inDoubt = new LinkedHashMap<>();
    private final List<String> finishedIds = new ArrayList<>();
    private final Set<String> apart = new TreeSet<>();
    private String activeRun = "";
    private long sequence;
    private long needed;

    Ledger(Path file) {
        this.file = file;
        try {
            if (Files.exists(file)) {
                Versioned.read(file.toString(), Files.readAllBytes(file), FORMAT, this::load);
            }
        } catch (IOException e) {
            throw PrivateFiles.failure(file, e);
        }
    }

    /** The last checkpoint of a writer that does not store its own. */
    public Optional<Checkpoint> kept(String writer) {
        return Optional.ofNullable(kept.get(writer));
    }

    /** Whether this writer was committing when the outcome was lost. */
    public boolean isInDoubt(String writer) {
        return inDoubt.containsKey(writer);
    }

    /** The highest sequence number of a commit that is in doubt, or 0. */
    public long highestInDoubt() {
        return inDoubt.values().stream().mapToLong(Checkpoint::sequence).max().orElse(0);
    }

    /** Whether the next run depends on a checkpoint of this writer that only this ledger holds. */
    public boolean isReliedOnBy(String writer) {
        return isInDoubt(writer) || (needed > 0 && kept.containsKey(writer));
    }

    /** Whether the run with this key has begun to commit and has not finished. */
    public boolean isActive(String runKey) {
        return activeRun.equals(runKey);
    }

    public boolean hasFinished(String runId) {
        return finishedIds.contains(runId);
    }

    /** A sequence number that has been committed; a target may hold a higher one. */
    public long sequence() {
        return sequence;
    }

    /** The next run must find a checkpoint with at least this sequence number; 0 if it may start afresh. */
    public long needed() {
        return needed;
    }

    /** Notes, before a commit that nothing else would record, that it is under way. */
    public void beforeCommit(String runKey, String writer, Guarantee guarantee, Checkpoint checkpoint) {
        if (guarantee == Guarantee.ATOMIC) {
            inDoubt.put(writer, checkpoint);
        }
        if (guarantee == Guarantee.ATOMIC || !isActive(runKey)) {
            activeRun = runKey;
            save();
        }
    }

    public void afterCommit(String writer, Guarantee guarantee, Checkpoint checkpoint) {
        boolean changed = guarantee != Guarantee.EXACTLY_ONCE || needed == 0;
        if (guarantee != Guarantee.EXACTLY_ONCE) {
            kept.put(writer, checkpoint);
        } else {
            changed |= kept.remove(writer) != null;
        }
        inDoubt.remove(writer);
        sequence = checkpoint.sequence();
        if (changed) {
            needed = checkpoint.sequence();
            save();
        }
    }

    /** Ends the doubt about a writer's commit, if there is any. */
    public void settle(String writer, boolean landed) {
        Checkpoint checkpoint = inDoubt.remove(writer);
        if (checkpoint != null && landed) {
            afterCommit(writer, Guarantee.ATOMIC, checkpoint);
        } else if (checkpoint != null) {
            save();
        }
    }

    /** @param continues whether the next run carries on from the checkpoint with this sequence number */
    public void finish(String runId, long lastSequence, boolean continues) {
        activeRun = "";
        sequence = lastSequence;
        needed = continues ? lastSequence : 0;
        if (!runId.isEmpty() && !hasFinished(runId)) {
            // A host only ever repeats its latest run.
            if (RunIds.isMadeUp(runId)) {
                finishedIds.removeIf(RunIds::isMadeUp);
            }
            finishedIds.add(runId);
        }
        save();
    }

    /**
     * Makes a checkpoint that the user has changed the last one of every writer.
     *
     * @param cut its content
     */
    public void overwrite(Collection<String> writers, Checkpoint checkpoint, Cut cut) {
        inDoubt.clear();
        kept.clear();
        writers.forEach(writer -> kept.put(writer, checkpoint));
        activeRun = checkpoint.last() ? "" : cut.runKey();
        sequence = checkpoint.sequence();
        needed = cut.isReset() ? 0 : sequence;
        save();
    }

    /** Whether the pipeline's target at this address is known to be another place. */
    boolean isApartFrom(String address) {
        return apart.contains(address);
    }

    void setApartFrom(String address) {
        apart.add(address);
        save();
    }

    /** Carries on from the ledger that the same place had under another address. */
    void takeOver(Ledger other) {
        kept.clear();
        kept.putAll(other.kept);
        inDoubt.putAll(other.inDoubt);
        finishedIds.addAll(other.finishedIds);
        apart.addAll(other.apart);
        activeRun = other.activeRun;
        sequence = Math.max(sequence, other.sequence);
        needed = other.needed;
        save();
    }

    private Ledger load(Json json) {
        activeRun = json.text("activeRun");
        sequence = json.number("sequence");
        needed = json.number("needed");
        kept.putAll(json.map("kept", Ledger::checkpoint));
        inDoubt.putAll(json.map("inDoubt", Ledger::checkpoint));
        finishedIds.addAll(json.texts("finishedIds"));
        apart.addAll(json.texts("apart"));
        return this;
    }

    private void save() {
        finishedIds
                .subList(0, Math.max(0, finishedIds.size() - MAX_FINISHED_IDS))
                .clear();
        PrivateFiles.replace(
                file,
                Json.write(
                        Map.of(
                                "format", FORMAT,
                                "activeRun", activeRun,
                                "sequence", sequence,
                                "needed", needed,
                                "kept", Cut.each(kept, Ledger::toJson),
                                "inDoubt", Cut.each(inDoubt, Ledger::toJson),
                                "apart", apart,
                                "finishedIds", finishedIds),
                        false));
    }

    private static Checkpoint checkpoint(Json owner, String name) {
        Json json = owner.object(name);
        return new Checkpoint(
                json.number("sequence"), json.flag("last"), Base64.getDecoder().decode(json.text("bytes")));
    }

    private static Object toJson(Checkpoint checkpoint) {
        return Map.of(
                "sequence",
                checkpoint.sequence(),
                "last",
                checkpoint.last(),
                "bytes",
                Base64.getEncoder().encodeToString(checkpoint.bytes()));
    }
}
