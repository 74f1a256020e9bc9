package io.stagecoach.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.core.instrument.binder.jvm.ClassLoaderMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.stagecoach.cli.Serving;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.log.LogSink;
import io.stagecoach.runtime.state.PrivateFiles;
import io.stagecoach.security.Guard;
import io.stagecoach.security.Policy;
import io.stagecoach.server.http.CatalogRoutes;
import io.stagecoach.server.http.Doorman;
import io.stagecoach.server.http.Listener;
import io.stagecoach.server.http.PipelineRoutes;
import io.stagecoach.server.http.Route;
import io.stagecoach.server.http.RunRoutes;
import io.stagecoach.server.http.ServerRoutes;
import io.stagecoach.server.http.Web;
import io.stagecoach.server.libraries.Denials;
import io.stagecoach.server.libraries.Libraries;
import io.stagecoach.server.pipelines.PipelineFolder;
import io.stagecoach.server.runs.Database;
import io.stagecoach.server.runs.HeapWatch;
import io.stagecoach.server.runs.History;
import io.stagecoach.server.runs.Host;
import io.stagecoach.server.runs.RunReader;
import io.stagecoach.server.runs.Runs;
import io.stagecoach.server.runs.Scheduler;
import io.stagecoach.server.runs.Trials;
import io.stagecoach.server.secrets.Precedents;
import io.stagecoach.server.secrets.ReferenceScreen;
import io.stagecoach.server.secrets.SecretOptions;
import io.stagecoach.server.wire.Wire;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One server with all its parts. It has its part of the state folder to itself. */
final class Server {
    final Stagecoach runtime;
    final List<Route> routes = new ArrayList<>();

    private final String token;
    private final FileChannel lock;
    private final Database database;
    private final History history;
    private final Libraries libraries;
    private final Runs runs;
    private final Trials trials;
    private final Scheduler scheduler;
    private final HeapWatch heap;
    private final Web web;
    private final Chores chores;

    /**
     * @param environment the process's variables
     * @throws IllegalArgumentException if the options can't be used
     */
    Server(Serving.Options options, Map<String, String> environment, LogSink log) throws IOException {
        Listener listener = new Listener(
                options.host(),
                options.port(),
                options.keystore(),
                environment.getOrDefault("STAGECOACH_KEYSTORE_PASSWORD", ""));
        Stagecoach.Builder builder = options.runtime();
        Path pipelines = options.pipelines().toAbsolutePath().normalize();
        if (pipelines.startsWith(builder.stateFolder().normalize())) {
            throw new IllegalArgumentException(
                    "The pipelines can't be inside the state folder. Name another with --pipelines or --state.");
        }
        Policy policy = policyOf(options, pipelines);
        Path state = PrivateFiles.folder(builder.stateFolder().resolve("server"));
        lock = lock(state);
        token = Token.of(environment.getOrDefault("STAGECOACH_TOKEN", ""), state.resolve("token"), listener.isLocal());
        database = new Database(state.resolve("history.db"));
        history = new History(database, Duration.ofDays(options.keepDays()), options.keepRuns());
        runtime = builder.catalog(Catalog.join(policy, List.of())).build();

        SecretOptions secrets = new SecretOptions(database.secretOptions(), database::addSecretOption);
        libraries = new Libraries(
                options.home(),
                state.resolve("libraries"),
                policy,
                Guard.install().orElse(null),
                log,
                secrets::learn);
        ReferenceScreen screen = new ReferenceScreen(pipelines, options.publicVariables(), token, secrets, policy);
        PipelineFolder folder =
                new PipelineFolder(pipelines, database.salt(), file -> screen.protect(file.path(), file.document()));
        Denials denials = new Denials();
        Host host = new Host(runtime, libraries, folder, screen, denials, log);
        PrometheusMeterRegistry metrics = metrics();
        runs = new Runs(host, folder, secrets, history, metrics, log);
        Precedents precedents = new Precedents(
                folder,
                secrets,
                screen,
                () -> libraries.current().catalog().policy().hasLimit());
        trials = new Trials(host, folder, secrets, precedents);
        scheduler = new Scheduler(folder, runs, log);
        heap = new HeapWatch(host, log);
        chores = new Chores(log);

        RunReader reader = new RunReader(runs, history);
        routes.addAll(
                new ServerRoutes(options.version(), Wire.now(), folder, libraries, runs, history, metrics).routes());
        routes.addAll(
                new PipelineRoutes(folder, secrets, precedents, libraries, trials, scheduler, runs, reader).routes());
        routes.addAll(new RunRoutes(runs, reader).routes());
        routes.addAll(new CatalogRoutes(libraries, denials).routes());
        web = new Web(listener, new Doorman(token, listener::answersTo, options.allowedHosts()), routes, metrics, log);
    }

    private static Policy policyOf(Serving.Options options, Path pipelines) {
        Policy policy = options.runtime().policyOf(options.home());
        policy.hide(Path.of("/proc"), "the processes' environments");
        policy.hide(pipelines.resolve(".git"), "the pipelines' history");
        PipelineFolder.EXTENSIONS.forEach(
                ending -> policy.makeReadOnly(pipelines.resolve("*" + ending), "the server's pipelines"));
        if (options.keystore() != null) {
            policy.hide(options.keystore(), "the server's key");
        }
        return policy;
    }

    private static FileChannel lock(Path state) throws IOException {
        FileChannel channel =
                FileChannel.open(state.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw new IllegalStateException(
                    "Another server is using " + state.getParent() + ". Name another folder with --state.");
        }
        return channel;
    }

    private static PrometheusMeterRegistry metrics() {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        Stream.of(
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new ClassLoaderMetrics(),
                        new FileDescriptorMetrics(),
                        new ProcessorMetrics())
                .forEach(binder -> binder.bindTo(registry));
        return registry;
    }

    /** Returns the console's address, with the token. */
    synchronized String start() {
        // No request may start a pipeline ahead of its interrupted run, and no run may resume if the port is taken.
        String url;
        synchronized (runs) {
            url = web.start();
            runs.resumeInterrupted();
        }
        chores.every(Duration.ofMillis(20), "heap-watch", heap::look);
        chores.every(Duration.ofMillis(500), "library-watch", libraries::look);
        chores.every(Duration.ofMillis(500), "scheduler", () -> scheduler.tick(Instant.now()));
        chores.every(Duration.ofSeconds(1), "run-watch", () -> {
            runs.tick();
            trials.tick();
        });
        chores.every(Duration.ofHours(1), "retention", () -> history.prune(Instant.now()));
        return url + "#token=" + URLEncoder.encode(token, UTF_8);
    }

    /** Interrupts the runs, so that the next server resumes them. */
    synchronized void stop() throws IOException, InterruptedException {
        chores.stop();
        runs.close();
        web.stop();
        database.close();
        lock.close();
    }
}
