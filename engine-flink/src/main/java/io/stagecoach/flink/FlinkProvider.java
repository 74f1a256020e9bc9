package io.stagecoach.flink;

import io.stagecoach.runtime.cluster.Cluster;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens Flink clusters. */
public final class FlinkProvider implements Cluster.Provider {
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[([^]]+)]|([^:/@\\s]+)):(\\d{1,5})");
    private static final int LAST_PORT = 65_535;

    @Override
    public Cluster open(Optional<String> address) {
        if (address.isEmpty()) {
            return new EmbeddedFlink();
        }
        Matcher parts = ADDRESS.matcher(address.get());
        if (!parts.matches() || Integer.parseInt(parts.group(3)) > LAST_PORT) {
            throw new IllegalArgumentException(
                    "--cluster takes the HOST:PORT of Flink's REST endpoint, such as flink:8081.");
        }
        return new RemoteFlink(
                Objects.requireNonNullElse(parts.group(1), parts.group(2)),
                Integer.parseInt(parts.group(3)),
                PostOffice.LONGEST_SILENCE);
    }
}
