package io.stagecoach.flink;

import io.stagecoach.runtime.cluster.JobPlan;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.flink.api.common.cache.DistributedCache;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.configuration.HighAvailabilityOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.rest.handler.legacy.messages.ClusterOverviewWithVersion;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.jspecify.annotations.Nullable;

/** A session cluster that is reached through its REST endpoint alone. */
final class RemoteFlink extends Flink {
    private final String host;
    private final int port;
    private final Duration longestSilence;
    private @Nullable RestClusterClient<String> client;

    RemoteFlink(String host, int port, Duration longestSilence) {
        this.host = host;
        this.port = port;
        this.longestSilence = longestSilence;
    }

    @Override
    public boolean isEmbedded() {
        return false;
    }

    @Override
    public Slots slots() throws IOException {
        ClusterOverviewWithVersion overview =
                attempt("can't reach", () -> await(client().getClusterOverview(), longestSilence));
        String own = minor(EnvironmentInformation.getVersion());
        if (!minor(overview.getVersion()).equals(own)) {
            throw new IOException(name() + " has version " + overview.getVersion() + ", and Stagecoach needs " + own);
        }
        return new Slots(overview.getNumSlotsTotal(), overview.getNumSlotsAvailable());
    }

    private static String minor(String version) {
        return version.replaceFirst("^(\\d+\\.\\d+).*", "$1");
    }

    @Override
    String name() {
        return "the Flink cluster at " + host + ":" + port;
    }

    @Override
    ClusterClient<?> clientFor(JobPlan plan) throws Exception {
        return client();
    }

    private RestClusterClient<String> client() throws Exception {
        if (client == null) {
            // Flink's own settings, as for TLS. A request that was repeated would deliver its messages twice.
            Configuration settings = GlobalConfiguration.loadConfiguration()
                    .set(HighAvailabilityOptions.HA_MODE, "NONE")
                    .set(JobManagerOptions.ADDRESS, host)
                    .set(RestOptions.ADDRESS, host)
                    .set(RestOptions.PORT, port)
                    .set(RestOptions.RETRY_MAX_ATTEMPTS, 0);
            client = new RestClusterClient<>(settings, "stagecoach");
        }
        return client;
    }

    @Override
    Closeable submit(ClusterClient<?> cluster, JobGraph graph, JobPlan plan) throws Exception {
        Stream.concat(Stream.of(JobPlan.jarOf(RemoteFlink.class)), plan.code().stream())
                .forEach(jar -> graph.addJar(new org.apache.flink.core.fs.Path(jar.toUri())));
        Path zip = Files.createTempFile("stagecoach-job-", ".zip");
        try {
            pack(plan, zip);
            graph.addUserArtifact(
                    Hosts.FILES,
                    new DistributedCache.DistributedCacheEntry(zip.toUri().toString(), false, true));
            await(cluster.submitJob(graph));
            return () -> {};
        } finally {
            // The cluster has its copy now, and a run that is killed could not delete this one later.
            Files.delete(zip);
        }
    }

    private static void pack(JobPlan plan, Path zip) throws IOException {
        Map<String, Path> files = new TreeMap<>(plan.files());
        files.put(Hosts.GUARD, plan.guard());
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(zip)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            // Flink hands a task the archive's first entry.
            out.putNextEntry(new ZipEntry(Hosts.FILES + "/"));
            for (Map.Entry<String, Path> file : files.entrySet()) {
                out.putNextEntry(new ZipEntry(Hosts.FILES + "/" + file.getKey()));
                Files.copy(file.getValue(), out);
            }
        }
    }

    @Override
    public void close() {
        if (client != null) {
            client.close();
        }
    }
}
