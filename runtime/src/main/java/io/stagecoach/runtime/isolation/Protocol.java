package io.stagecoach.runtime.isolation;

import io.stagecoach.runtime.library.Library;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the two processes ask of each other, beside the SDK's own interfaces. */
final class Protocol {
    /** The socket on which a child offers threads for its parent's calls, one a connection. */
    static final String WORKERS = "w";

    /** The socket for calls from threads that a stage has started. */
    static final String CALLERS = "c";

    /** How many connections {@link #CALLERS} takes. */
    static final int MAX_CALLERS = 8;

    /** The methods of {@link Context} that concern the child's own memory, files and classes. */
    static final Set<String> ANSWERED_IN_CHILD = Set.of(
            "logger",
            "conversion",
            "reserveMemory",
            "releaseMemory",
            "newSpool",
            "standardInput",
            "standardOutput",
            "drivers");

    private Protocol() {}

    /** The child, as its parent sees it. */
    interface Child {
        /** Called once, before anything else. */
        void start(Setup setup) throws Exception;

        /** Makes an instance in a new scope, and returns the names of the SDK's interfaces that it implements. */
        List<String> create(int scope, String stage) throws Exception;

        /** Logs the grants that the stages have lacked, and tells whether there were any. */
        boolean endAudit();
    }

    /** The parent, as its child sees it. */
    interface Parent {
        void log(Level level, String stage, String message);

        /** Some bytes of standard input; none at its end. */
        byte[] read() throws IOException;

        void write(byte[] bytes) throws IOException;

        void flush() throws IOException;
    }

    /** @param properties system properties, which may hold a proxy's password and so stay off the command line */
    @SuppressWarnings("ArrayRecordComponent")
    record Setup(
            String library,
            Path folder,
            @Nullable Path drivers,
            byte[] grants,
            Library.Origin origin,
            String run,
            boolean audit,
            Level threshold,
            int batchSize,
            Optional<ZoneId> timeZone,
            Map<String, String> properties,
            Map<String, StageSetup> stages) {}

    @SuppressWarnings("ArrayRecordComponent")
    record StageSetup(String provider, Map<String, Object> options, byte[] grants, Path scratch) {}
}
