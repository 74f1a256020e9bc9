package io.stagecoach.flink;

import io.stagecoach.runtime.cluster.Job;
import io.stagecoach.runtime.cluster.Post;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.util.SerializedThrowable;
import org.jspecify.annotations.Nullable;

/** A submitted job: the run's way to its tasks, and a thread that watches its state. */
final class FlinkJob implements Job {
    private static final Duration BRIEF = Duration.ofMillis(50);
    private static final Duration USUAL = Duration.ofSeconds(1);

    /** Tasks on a task manager that has died are gone only when the cluster has noticed. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final ClusterClient<?> client;
    private final JobID id;
    private final String name;
    private final Listener listener;
    private final Closeable equipment;
    private final Courier courier;
    private final Semaphore hurry = new Semaphore(0);
    private final CountDownLatch gone = new CountDownLatch(1);
    private volatile @Nullable Throwable postFailure;
    private volatile boolean ending;

    FlinkJob(ClusterClient<?> client, JobID id, String cluster, Listener listener, Closeable equipment) {
        this.client = client;
        this.id = id;
        this.name = "the job " + id + " on " + cluster;
        this.listener = listener;
        this.equipment = equipment;
        this.courier = new Courier(
                Post.RUN, request -> client.sendCoordinationRequest(id, PostOffice.UID, request), failure -> {
                    postFailure = failure;
                    hurry.release();
                });
        Courier.start("watch", this::watch);
    }

    @Override
    public void send(int address, byte[] message) {
        courier.send(address, message);
    }

    private void watch() {
        try {
            JobStatus status = status();
            for (; status == JobStatus.INITIALIZING || status == JobStatus.CREATED; status = status()) {
                pause(BRIEF);
            }
            courier.open(listener::deliver);
            for (; status == JobStatus.RUNNING && postFailure == null; status = status()) {
                pause(ending ? BRIEF : USUAL);
            }
            report(status);
            while (!status().isGloballyTerminalState()) {
                pause(BRIEF.multipliedBy(4));
            }
        } catch (ExecutionException | InterruptedException | TimeoutException | RuntimeException e) {
            lose("can't be reached: " + Flink.reason(e));
        } finally {
            gone.countDown();
        }
    }

    private void report(JobStatus status) throws ExecutionException, InterruptedException, TimeoutException {
        Throwable failure = postFailure;
        if (ending) {
            return;
        } else if (status == JobStatus.CANCELLING || status == JobStatus.CANCELED) {
            listener.cancelled();
        } else if (status == JobStatus.FAILED) {
            Optional<SerializedThrowable> cause =
                    Flink.await(client.requestJobResult(id)).getSerializedThrowable();
            lose("failed: " + cause.map(Flink::reason).orElse("Flink gives no reason"));
        } else if (status == JobStatus.RUNNING && failure != null) {
            lose("can't be reached: " + Flink.reason(failure));
        } else {
            lose("lost a task");
        }
    }

    private void lose(String how) {
        if (!ending) {
            listener.lost(name + " " + how);
        }
    }

    private JobStatus status() throws ExecutionException, InterruptedException, TimeoutException {
        return Flink.await(client.getJobStatus(id), PostOffice.LONGEST_SILENCE);
    }

    private void pause(Duration time) throws InterruptedException {
        boolean unused = hurry.tryAcquire(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void end(boolean finished) {
        ending = true;
        hurry.release();
        try (equipment) {
            if (!finished || !gone.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                // A job that has ended already refuses this.
                var unused = client.cancel(id);
                boolean unusedToo = gone.await(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            }
        } catch (InterruptedException | IOException e) {
            // The job ends by itself once the run has stopped asking for messages.
        } finally {
            courier.close();
        }
    }
}
