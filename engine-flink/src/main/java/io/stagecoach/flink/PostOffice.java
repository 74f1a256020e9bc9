package io.stagecoach.flink;

import io.stagecoach.api.Context;
import io.stagecoach.runtime.cluster.Post;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.CoordinationRequestHandler;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;
import org.apache.flink.streaming.api.graph.StreamingJobGraphGenerator;
import org.apache.flink.streaming.api.operators.collect.CollectCoordinationResponse;
import org.apache.flink.util.FlinkException;
import org.jspecify.annotations.Nullable;

/**
 * Holds the messages between a run and its tasks until they are fetched, in the job manager's memory. Flink neither
 * stores nor shows a coordinator's requests. It also ends a job whose run has died.
 */
final class PostOffice implements OperatorCoordinator, CoordinationRequestHandler {
    static final String UID = "stagecoach";
    static final OperatorID ID = StreamingJobGraphGenerator.generateOperatorID(UID);

    /** How much one request or answer holds, before its last parcel. Flink's messages have a limit of 10 MB. */
    static final int FULL_BYTES = 1 << 20;

    /** How long a fetch waits. Flink's requests time out after ten seconds. */
    private static final Duration WAIT = Duration.ofSeconds(3);

    /** After this a job takes its run for dead, and a run its job manager, whose machine may be gone without a word. */
    static final Duration LONGEST_SILENCE = Duration.ofSeconds(20);

    private final Context context;
    private final Map<Integer, Deque<byte[]>> boxes = new HashMap<>();
    private final Map<Integer, CompletableFuture<CoordinationResponse>> fetching = new HashMap<>();
    private long runSeen = System.nanoTime();

    /** @param bytes behind their count, which is the form in which an answer holds them */
    @SuppressWarnings("ArrayRecordComponent")
    record Parcel(int to, byte[] bytes) implements Serializable {}

    /** Hands parcels in; or, with none, fetches those for the sender. */
    record Visit(int from, List<Parcel> parcels) implements CoordinationRequest {
        @Override
        public String toString() {
            return "a visit from " + from;
        }
    }

    static final class Maker implements Provider {
        private static final long serialVersionUID = 1;

        @Override
        public OperatorID getOperatorId() {
            return ID;
        }

        @Override
        public OperatorCoordinator create(Context context) {
            return new PostOffice(context);
        }
    }

    private PostOffice(Context context) {
        this.context = context;
    }

    @Override
    public synchronized CompletableFuture<CoordinationResponse> handleCoordinationRequest(CoordinationRequest request) {
        Visit visit = (Visit) request;
        if (visit.from() == Post.RUN) {
            runSeen = System.nanoTime();
        } else if (System.nanoTime() - runSeen > LONGEST_SILENCE.toNanos()) {
            context.failJob(new FlinkException("The stagecoach process that runs this job is gone."));
        }
        if (visit.parcels().isEmpty()) {
            CompletableFuture<CoordinationResponse> answer = new CompletableFuture<CoordinationResponse>()
                    .completeOnTimeout(answerOf(List.of()), WAIT.toMillis(), TimeUnit.MILLISECONDS);
            fetching.put(visit.from(), answer);
            handOut(visit.from());
            return answer;
        }
        visit.parcels().forEach(parcel -> boxOf(parcel.to()).add(parcel.bytes()));
        visit.parcels().forEach(parcel -> handOut(parcel.to()));
        return CompletableFuture.completedFuture(answerOf(List.of()));
    }

    private Deque<byte[]> boxOf(int address) {
        return boxes.computeIfAbsent(address, none -> new ArrayDeque<>());
    }

    private void handOut(int address) {
        Deque<byte[]> box = boxOf(address);
        CompletableFuture<CoordinationResponse> answer = fetching.get(address);
        List<byte[]> taken = new ArrayList<>();
        long bytes = 0;
        for (Iterator<byte[]> next = box.iterator(); next.hasNext() && bytes < FULL_BYTES; ) {
            taken.add(next.next());
            bytes += taken.get(taken.size() - 1).length;
        }
        if (answer != null && !taken.isEmpty() && answer.complete(answerOf(taken))) {
            taken.forEach(parcel -> box.remove());
        }
    }

    /** An answer must be of a class that Flink itself has. */
    private static CoordinationResponse answerOf(List<byte[]> parcels) {
        return new CollectCoordinationResponse(UID, 0, parcels);
    }

    @Override
    public void start() {}

    @Override
    public void close() {}

    @Override
    public void handleEventFromOperator(int subtask, int attempt, OperatorEvent event) {}

    @Override
    public void checkpointCoordinator(long checkpoint, CompletableFuture<byte[]> state) {
        state.complete(new byte[0]);
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {}

    @Override
    public void resetToCheckpoint(long checkpoint, byte @Nullable [] state) {}

    @Override
    public void subtaskReset(int subtask, long checkpoint) {}

    @Override
    public void executionAttemptFailed(int subtask, int attempt, @Nullable Throwable reason) {}

    @Override
    public void executionAttemptReady(int subtask, int attempt, SubtaskGateway gateway) {}
}
