package io.stagecoach.cli;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.log.LogSink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The server, whose jars only {@code serve} loads. */
public interface Serving {
    /**
     * What the command line says.
     *
     * @param runtime has the state folder, the log's level and the standard streams
     * @param keepRuns how many runs of each pipeline the history keeps
     */
    record Options(
            Path home,
            String version,
            Stagecoach.Builder runtime,
            Path pipelines,
            String host,
            int port,
            @Nullable Path keystore,
            List<String> allowedHosts,
            List<String> publicVariables,
            int keepDays,
            int keepRuns) {}

    /**
     * Serves until the process is told to end.
     *
     * @param onReady gets the console's address, with the token
     * @throws IllegalArgumentException if the options can't be used
     */
    void serve(Options options, LogSink log, Consumer<String> onReady) throws IOException, InterruptedException;
}
