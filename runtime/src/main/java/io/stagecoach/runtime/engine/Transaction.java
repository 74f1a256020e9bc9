package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Load;
import io.stagecoach.api.Operation;
import io.stagecoach.api.SharingTarget;
import io.stagecoach.api.Target;
import io.stagecoach.runtime.pipeline.Port;
import io.stagecoach.runtime.state.PlaceState;
import io.stagecoach.runtime.state.WriterState;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The open writers of one group, and what they have written since its last commit; for one thread. */
final class Transaction implements AutoCloseable {
    private final WriterGroup group;
    private final Halt halt;
    private final Map<Step, Member> members = new LinkedHashMap<>();
    private final Set<Member> unflushed = new LinkedHashSet<>();
    private volatile @Nullable Instance<Target> leader;
    private volatile boolean committing;
    private boolean committed;
    private long rejected;

    /** One destination's writer. */
    private final class Member {
        final Destination destination;
        final Load load;
        final Outputs outputs;
        final Instance<Target> instance;

        /** Null unless a listener is to hear of the rows that the writer takes. */
        @Nullable
        Unsettled unsettled;

        String identity;

        /** At least how many rows the destination holds because of this writer. */
        long kept;

        Member(Destination destination, boolean resumed, PlaceState before, BiConsumer<String, Batch> emitted) {
            Step step = destination.step;
            this.destination = destination;
            this.load = destination.load(group.key, resumed);
            this.identity = resumed ? before.identity() : "";
            this.kept = before.filled() && (resumed || !destination.prepares) ? 1 : 0;
            this.outputs = new Outputs(step, halt, step.stage.session.settings().batchSize(), (output, batch) -> {
                if (output.equals(Port.ERRORS)) {
                    rejected += batch.size();
                    kept -= batch.size();
                }
                emitted.accept(output, batch);
            });
            this.instance = new Instance<>(step.stage, Target.class, halt, outputs);
        }
    }

    Transaction(WriterGroup group, Halt halt) {
        this.group = group;
        this.halt = halt;
    }

    /**
     * Opens a destination's writer; the first leads, and the others join it.
     *
     * @param before what the last checkpoint knew of the destination
     * @param emitted takes the rows that it rejects or passes on, with their output
     */
    void open(Destination destination, boolean resumed, PlaceState before, BiConsumer<String, Batch> emitted) {
        Member member = new Member(destination, resumed, before, emitted);
        members.put(destination.step, member);
        unflushed.add(member);
        Instance<Target> first = leader;
        if (first == null) {
            leader = member.instance;
            member.instance.tell(target -> target.open(member.load));
        } else {
            SharingTarget joined = first.ask(SharingTarget.class::cast);
            member.instance.tell(target -> ((SharingTarget) target).join(joined, member.load));
        }
    }

    /** Has each flush tell the stages' listeners which rows the open writers took. */
    void announceWrittenRows() {
        members.forEach((step, member) -> {
            if (!step.hasOutput(BatchMaker.MAIN) && step.stage.audience.wantsWrittenRows()) {
                member.unsettled = new Unsettled(step.stage, halt);
                member.outputs.onReject(member.unsettled::reject);
            }
        });
    }

    Destination destinationOf(Step step) {
        return requireNonNull(members.get(step)).destination;
    }

    void write(Step step, Batch batch) {
        Member member = requireNonNull(members.get(step));
        committed = false;
        unflushed.add(member);
        member.kept += batch.size();
        for (int row = 0; !batch.onlyInserts() && row < batch.size(); row++) {
            if (batch.operation(row) == Operation.DELETE) {
                member.kept = 0;
                break;
            }
            member.kept -= batch.operation(row) == Operation.UPDATE ? 1 : 0;
        }
        if (member.unsettled != null) {
            member.unsettled.add(batch);
        }
        if (step.hasOutput(BatchMaker.MAIN)) {
            member.instance.tell(target -> target.writeAndPassOn(batch, member.outputs.main()));
        } else {
            member.instance.tell(target -> target.write(batch));
        }
        member.outputs.flush();
    }

    /** Flushes the writers. Any of them may have rejected rows during a call to another. */
    void flush() {
        if (unflushed.isEmpty()) {
            return;
        }
        unflushed.forEach(member -> member.instance.tell(Target::flush));
        members.values().forEach(member -> member.outputs.flush());
        for (Member member : unflushed) {
            if (member.unsettled != null) {
                member.unsettled.settle();
            }
            if (member.identity.isEmpty() && member.load.mode() != Load.Mode.ONCE) {
                member.identity = member.instance
                        .ask(target -> target.identity(member.load))
                        .orElse("");
            }
        }
        unflushed.clear();
    }

    /** What a checkpoint is to hold for the flushed writers. */
    WriterState state() {
        Map<String, PlaceState> places = new LinkedHashMap<>();
        for (Member member : members.values()) {
            member.kept = Math.max(0, member.kept);
            // Where two stages write one place, either may delete what the other wrote.
            places.merge(
                    member.destination.name,
                    new PlaceState(member.identity, true, member.kept > 0),
                    (first, second) -> new PlaceState(first.identity(), true, first.filled() && second.filled()));
        }
        return new WriterState(group.address(), rejected, places);
    }

    void commit(Checkpoint checkpoint) {
        committing = true;
        requireNonNull(leader).insist(target -> target.commit(checkpoint));
        committing = false;
        committed = checkpoint.last();
        rejected = 0;
    }

    /** Has the writers be closed without an abort, although the last commit did not end the run. */
    void rest() {
        committed = true;
    }

    /** Whether the target was told to commit and has not said that it did. Any thread may ask. */
    boolean isCommitting() {
        return committing;
    }

    /** Asks the target, from another thread, to end what it is doing. */
    void cancel() {
        Instance<Target> target = leader;
        if (target != null) {
            target.cancel();
        }
    }

    /** Aborts what is not committed, and closes the writers, the leader last. */
    @Override
    public void close() {
        Instance<Target> target = leader;
        if (target != null) {
            if (!committed) {
                target.tidy("abort", Target::abort);
            }
            members.values().stream().skip(1).forEach(member -> member.instance.close());
            target.close();
        }
        for (Member member : members.values()) {
            if (member.unsettled != null) {
                member.unsettled.close();
            }
        }
    }
}
