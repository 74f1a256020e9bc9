package io.stagecoach.runtime;

import io.stagecoach.runtime.engine.ActiveRuns;
import io.stagecoach.runtime.engine.CheckResult;
import io.stagecoach.runtime.engine.Environment;
import io.stagecoach.runtime.engine.Interceptor;
import io.stagecoach.runtime.engine.MemoryBudget;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.engine.StartedRun;
import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Discovery;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.log.LogSink;
import io.stagecoach.runtime.log.PrintedLines;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.log.StageLog;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.security.Guard;
import io.stagecoach.security.Policy;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A runtime: the stage libraries that were found, and the means to run pipelines on them, several at once. */
public final class Stagecoach implements AutoCloseable {
    /** The share of the heap that stages may fill with rows. */
    private static final int BUDGET_DIVISOR = 3;

    private final Environment environment;

    /** Where the bundled libraries were unpacked, if they were. */
    private final @Nullable UnpackedLibraries unpacked;

    private Stagecoach(Environment environment, @Nullable UnpackedLibraries unpacked) {
        this.unpacked = unpacked;
        this.environment = environment;
    }

    public static Builder builder() {
        return new Builder();
    }

    public Catalog catalog() {
        return environment.catalog();
    }

    /** Starts a pipeline on a thread of its own. */
    public StartedRun start(Pipeline pipeline) {
        return newRun(pipeline).start(RunOptions.DEFAULT);
    }

    /** Runs a pipeline to its end. Interrupting this thread cancels the run. */
    public Report run(Pipeline pipeline) {
        return newRun(pipeline).execute(RunOptions.DEFAULT);
    }

    public CheckResult check(Pipeline pipeline) {
        return newRun(pipeline).check();
    }

    /** A run that has not started, for a caller that gives it options, watches it or stops it. */
    public Run newRun(Pipeline pipeline) {
        return new Run(environment, pipeline);
    }

    /**
     * A run for a host whose libraries change, and whose runs must leave each other memory.
     *
     * @param libraries in place of the runtime's own. They must stay open until the run has ended
     */
    public Run newRun(Pipeline pipeline, Catalog libraries, LogSink log) {
        return new Run(environment.forGuest(libraries, log), pipeline);
    }

    /** A stream for {@code System.setOut} and {@code setErr}, which sends what stages print to the log. */
    public PrintStream printedLines() {
        return environment.printed().printer();
    }

    /** Cancels the runs that are under way, waits for their ends, and closes the libraries. */
    @Override
    public void close() {
        environment.runs().close();
        try (unpacked) {
            environment.catalog().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Says where a runtime finds its stages and keeps its state. */
    public static final class Builder {
        private final List<ClassLoader> trusted = new ArrayList<>();
        private @Nullable Path home;
        private @Nullable URL bundled;
        private @Nullable Path drivers;
        private @Nullable Path state;
        private @Nullable Catalog catalog;
        private boolean trustsScripts;
        private Interceptor interceptor = Interceptor.NONE;
        private Level threshold = Level.INFO;
        private LogSink log = (level, stage, message) ->
                System.getLogger("io.stagecoach").log(level, stage.isEmpty() ? message : stage + ": " + message);
        private InputStream standardInput = System.in;
        private OutputStream standardOutput = System.out;

        private Builder() {}

        /**
         * Takes {@code libs/}, {@code user-libs/}, {@code drivers/} and the policy in {@code etc/} from an
         * installation. User libraries are refused unless the JVM has the guard's agent.
         */
        public Builder home(Path installation) {
            home = installation.toAbsolutePath().normalize();
            return this;
        }

        /**
         * Takes the libraries in a zip file of {@code <id>/lib/*.jar}, unless there is a {@link #home}. They run with the
         * program's permissions, from a temporary folder that lasts until the runtime is closed.
         */
        public Builder bundled(URL zip) {
            bundled = zip;
            return this;
        }

        /** Adds the stages on the program's own class path, which run with its permissions. */
        public Builder trusted(ClassLoader loader) {
            trusted.add(loader);
            return this;
        }

        /** Lets scripts run where there is no guard, with the program's permissions. They are refused otherwise. */
        public Builder trustScripts() {
            trustsScripts = true;
            return this;
        }

        /** Takes libraries that have been found already, in place of any others. Several runtimes may share them. */
        public Builder catalog(Catalog found) {
            catalog = found;
            return this;
        }

        public Builder intercept(Interceptor between) {
            interceptor = between;
            return this;
        }

        public Builder drivers(Path folder) {
            drivers = folder.toAbsolutePath();
            return this;
        }

        /** Sets the state folder, which is otherwise {@code STAGECOACH_STATE} or in the user's state directory. */
        public Builder state(Path folder) {
            state = folder.toAbsolutePath();
            return this;
        }

        /** Sends messages from the given level up to {@code sink}, instead of to {@code System.Logger}. */
        public Builder log(Level least, LogSink sink) {
            threshold = least;
            log = sink;
            return this;
        }

        /** Sets what stages read and write as the standard streams. */
        public Builder standardStreams(InputStream input, OutputStream output) {
            standardInput = input;
            standardOutput = output;
            return this;
        }

        /** @throws PolicyException if the installation's policy file has a mistake */
        public Stagecoach build() {
            Discovery discovery =
                    home == null || catalog != null ? new Discovery(Policy.empty(), null, drivers) : discover(home);
            UnpackedLibraries unpacked =
                    bundled == null || home != null || catalog != null ? null : UnpackedLibraries.of(bundled);
            if (unpacked != null) {
                discovery.addFolder(unpacked.folder(), Library.Origin.BUNDLED);
            }
            trusted.forEach(discovery::addHost);
            if (!trustsScripts && (home == null || Guard.install().isEmpty())) {
                discovery.catalog().refuseScripts();
            }
            return new Stagecoach(
                    new Environment(
                            catalog == null ? discovery.catalog() : catalog,
                            stateFolder(),
                            log,
                            threshold,
                            new PrintedLines(new StageLog(log, threshold, new Secrets(), "")),
                            standardInput,
                            standardOutput,
                            new MemoryBudget(Runtime.getRuntime().maxMemory() / BUDGET_DIVISOR),
                            interceptor,
                            ConcurrentHashMap.newKeySet(),
                            new ActiveRuns()),
                    unpacked);
        }

        /**
         * An installation's policy, which protects that installation and this runtime's state folder.
         *
         * @throws PolicyException if it has a mistake
         */
        public Policy policyOf(Path installation) {
            Policy policy = Policy.ofInstallation(installation);
            protect(policy, installation);
            return policy;
        }

        private Discovery discover(Path installation) {
            Policy policy = policyOf(installation);
            Discovery discovery = new Discovery(
                    policy, Guard.install().orElse(null), drivers == null ? installation.resolve("drivers") : drivers);
            discovery.addFolder(installation.resolve("libs"), Library.Origin.BUNDLED);
            discovery.addFolder(installation.resolve("user-libs"), Library.Origin.USER);
            return discovery;
        }

        private void protect(Policy policy, Path installation) {
            policy.hide(stateFolder(), "the state folder");
            for (String part : List.of("bin", "lib", "engines", "libs", "user-libs", "sdk")) {
                policy.makeReadOnly(installation.resolve(part), "the installation");
            }
            policy.makeReadOnly(drivers == null ? installation.resolve("drivers") : drivers, "the installation");
            policy.makeReadOnly(Path.of(System.getProperty("java.home")), "the JDK");
            String archives = System.getProperty("stagecoach.archives");
            if (archives != null) {
                policy.makeReadOnly(Path.of(archives), "the class-data archives");
            }
        }

        /** The state folder that was set, or else the usual one. */
        public Path stateFolder() {
            return state == null ? usualStateFolder() : state;
        }

        private static Path usualStateFolder() {
            return variable("STAGECOACH_STATE")
                    .or(() -> variable("XDG_STATE_HOME").map(base -> base.resolve("stagecoach")))
                    .orElseGet(() -> variable("HOME")
                            .orElse(Path.of(System.getProperty("user.home")))
                            .resolve(Path.of(".local", "state", "stagecoach")))
                    .toAbsolutePath();
        }

        private static Optional<Path> variable(String name) {
            return Optional.ofNullable(System.getenv(name))
                    .filter(value -> !value.isEmpty())
                    .map(Path::of);
        }
    }
}
