package io.stagecoach.flink;

import io.stagecoach.runtime.cluster.JobPlan;
import io.stagecoach.runtime.state.TemporaryFolder;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.client.program.MiniClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.jspecify.annotations.Nullable;

/** A cluster inside this process, which starts with its first job. */
final class EmbeddedFlink extends Flink {
    private @Nullable MiniCluster cluster;
    private @Nullable TemporaryFolder temporary;
    private int slots;

    @Override
    public boolean isEmbedded() {
        return true;
    }

    @Override
    public Slots slots() {
        return new Slots(slots, slots);
    }

    @Override
    String name() {
        return "the embedded Flink cluster";
    }

    @Override
    ClusterClient<?> clientFor(JobPlan plan) throws Exception {
        int needed =
                plan.vertices().stream().mapToInt(JobPlan.Vertex::parts).max().orElseThrow();
        if (cluster == null || needed > slots) {
            close();
            slots = needed;
            temporary = new TemporaryFolder();
            Path folder = temporary.make();
            cluster = new PrivateCluster(new MiniClusterConfiguration.Builder()
                    .setConfiguration(new Configuration()
                            .set(RestOptions.BIND_ADDRESS, "127.0.0.1")
                            .set(RestOptions.BIND_PORT, "0")
                            .set(CoreOptions.CLASSLOADER_RESOLVE_ORDER, "parent-first")
                            .set(CoreOptions.TMP_DIRS, folder.toString())
                            .set(WebOptions.TMP_DIR, folder.toString())
                            .set(JobManagerOptions.BIND_HOST, "127.0.0.1"))
                    .setNumSlotsPerTaskManager(slots)
                    .build());
            cluster.start();
        }
        return new MiniClusterClient(new Configuration(), cluster);
    }

    @Override
    Closeable submit(ClusterClient<?> client, JobGraph graph, JobPlan plan) throws Exception {
        // A job with no class path gets the system's class loader, which lacks this engine.
        graph.setClasspaths(List.of(JobPlan.jarOf(EmbeddedFlink.class).toUri().toURL()));
        Closeable loan = Hosts.lend(graph.getJobID(), plan.host().orElseThrow());
        try {
            await(client.submitJob(graph));
            return loan;
        } catch (Exception e) {
            loan.close();
            throw e;
        }
    }

    @Override
    public void close() {
        if (cluster != null) {
            cluster.closeAsync().exceptionally(failure -> null).join();
            cluster = null;
        }
        if (temporary != null) {
            temporary.close();
        }
    }
}
