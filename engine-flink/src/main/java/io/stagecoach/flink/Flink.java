package io.stagecoach.flink;

import io.stagecoach.runtime.cluster.Cluster;
import io.stagecoach.runtime.cluster.Job;
import io.stagecoach.runtime.cluster.JobPlan;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.runtime.jobgraph.JobGraph;

/** What both kinds of cluster do alike. */
abstract class Flink implements Cluster {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    /** Work that needs Flink's services, which it finds through the thread's class loader. */
    interface Work<T> {
        T run() throws Exception;
    }

    /** The client, which is made when it is first needed. */
    abstract ClusterClient<?> clientFor(JobPlan plan) throws Exception;

    /** What messages call the cluster. */
    abstract String name();

    /** Submits the job, with what its tasks need to run the runtime. The result is closed when the job has ended. */
    abstract Closeable submit(ClusterClient<?> client, JobGraph graph, JobPlan plan) throws Exception;

    @Override
    public final Job start(JobPlan plan, Job.Listener listener) throws IOException {
        return attempt("can't submit the job to", () -> {
            ClusterClient<?> client = clientFor(plan);
            JobGraph graph = JobGraphs.of(plan);
            return new FlinkJob(client, graph.getJobID(), name(), listener, submit(client, graph, plan));
        });
    }

    /** @param failure what a message says before the cluster's name */
    final <T> T attempt(String failure, Work<T> work) throws IOException {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(Flink.class.getClassLoader());
        try {
            return work.run();
        } catch (Exception e) {
            throw new IOException(failure + " " + name() + ": " + reason(e), e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    static <T> T await(CompletableFuture<T> answer) throws ExecutionException, InterruptedException, TimeoutException {
        return await(answer, PATIENCE);
    }

    static <T> T await(CompletableFuture<T> answer, Duration patience)
            throws ExecutionException, InterruptedException, TimeoutException {
        try {
            return answer.get(patience.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new TimeoutException("it did not answer within " + patience.toSeconds() + " s");
        }
    }

    /** The first line of the deepest cause. A server's answer may be a whole stack trace. */
    static String reason(Throwable thrown) {
        Throwable root = thrown;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String text = Objects.requireNonNullElse(root.getMessage(), root.toString());
        return text.replaceFirst("(?s).*Caused by: ", "").lines().findFirst().orElse("");
    }
}
