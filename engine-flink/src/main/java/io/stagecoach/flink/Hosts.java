package io.stagecoach.flink;

import static java.util.Objects.requireNonNull;

import io.stagecoach.runtime.cluster.Host;
import io.stagecoach.runtime.engine.WorkerHost;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.util.MutableURLClassLoader;

/** Finds the one {@link Host} that a job's tasks share in this process. */
final class Hosts {
    /** Names the job's files among Flink's artifacts. */
    static final String FILES = "stagecoach";

    /** The guard's jar, among those files. */
    static final String GUARD = "guard.jar";

    /** Flink makes the tasks, and they can share nothing else. A task manager has a copy of this class for each job. */
    private static final Map<JobID, Host> BY_JOB = new ConcurrentHashMap<>();

    private Hosts() {}

    /** Gives a job of an embedded cluster the run's own host. */
    static Closeable lend(JobID job, Host host) {
        BY_JOB.put(job, host);
        return () -> BY_JOB.remove(job);
    }

    static synchronized Host of(Environment task) throws IOException, ExecutionException, InterruptedException {
        Host host = BY_JOB.get(task.getJobID());
        if (host == null) {
            Path folder =
                    Path.of(requireNonNull(task.getDistributedCacheEntries().get(FILES))
                            .get()
                            .getPath());
            MutableURLClassLoader loader = (MutableURLClassLoader) Hosts.class.getClassLoader();
            // A JVM has one guard, so the job's copy is only for a task manager that has none. Missing the class in
            // the job's jars also opens them, which could be denied once a stage is on the stack.
            if (loader.getResource("io/stagecoach/security/Agent.class") == null) {
                loader.addURL(folder.resolve(GUARD).toUri().toURL());
            }
            host = WorkerHost.in(folder);
            BY_JOB.put(task.getJobID(), host);
        }
        return host;
    }
}
