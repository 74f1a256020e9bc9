package io.stagecoach.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.MethodNotAllowedResponse;
import io.javalin.http.staticfiles.Location;
import io.javalin.util.JavalinBindException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.stagecoach.runtime.log.LogSink;
import io.stagecoach.server.wire.Refusal;
import io.stagecoach.server.wire.Wire;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** Serves the routes and the console's files. */
public final class Web {
    private static final String OPEN_TO_ALL = "/health";
    private static final int MOST_THREADS = 32;
    private static final int LEAST_THREADS = 8;

    /** The JDK forgets the level of a logger that nobody holds. */
    private final List<Logger> quieted = List.of(Logger.getLogger("org.eclipse.jetty"), Logger.getLogger("io.javalin"));

    private final Listener listener;
    private final Doorman doorman;
    private final MeterRegistry metrics;
    private final LogSink log;
    private final Javalin javalin;

    private record Problem(String code, String message) {}

    public Web(Listener listener, Doorman doorman, List<Route> routes, MeterRegistry metrics, LogSink log) {
        this.listener = listener;
        this.doorman = doorman;
        this.metrics = metrics;
        this.log = log;
        quieted.get(0).setLevel(java.util.logging.Level.SEVERE);
        quieted.get(1).setLevel(java.util.logging.Level.OFF);
        this.javalin = Javalin.create(config -> configure(config, routes));
    }

    private void configure(JavalinConfig config, List<Route> routes) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.http.prefer405over404 = true;
        QueuedThreadPool threads = new QueuedThreadPool(MOST_THREADS, LEAST_THREADS);
        threads.setName("stagecoach-http");
        config.jetty.threadPool = threads;
        config.jetty.addConnector(listener::connector);
        config.staticFiles.add(files -> {
            files.directory = "/console";
            files.location = Location.CLASSPATH;
            files.headers = Map.of("Cache-Control", "no-cache");
            files.mimeTypes.add("text/javascript", "js", "mjs");
        });
        config.routes.before(doorman::admit);
        routes.forEach(
                route -> config.routes.addHttpHandler(route.method(), route.path(), request -> serve(route, request)));
        config.routes.exception(Refusal.class, (refusal, request) -> refuse(request, refusal));
        config.routes.exception(MethodNotAllowedResponse.class, (wrong, request) -> {
            String allowed = String.join(", ", wrong.getDetails().values());
            request.header("Allow", allowed);
            refuse(request, new Refusal(405, "wrong-method", "This path takes " + allowed + "."));
        });
        config.routes.exception(
                HttpResponseException.class,
                (missing, request) ->
                        refuse(request, Refusal.notFound("There is no such operation. /api/openapi.yaml lists them.")));
        config.routes.exception(Exception.class, (failure, request) -> {
            log.log(Level.ERROR, "", request.method() + " " + request.path() + " failed: " + failure);
            refuse(request, new Refusal(500, "internal", "The server failed. Its log says why."));
        });
    }

    private void serve(Route route, Context request) {
        Timer.Sample timing = Timer.start(metrics);
        try {
            if (!route.path().equals(OPEN_TO_ALL)) {
                doorman.requireToken(request);
            }
            request.status(route.status());
            send(request, route.answer().apply(new Call(request)));
        } finally {
            timing.stop(
                    metrics.timer("stagecoach.http", "method", route.method().name(), "route", route.path()));
        }
    }

    private static void refuse(Context request, Refusal refusal) {
        request.status(refusal.status());
        send(request, new Problem(refusal.code(), String.valueOf(refusal.getMessage())));
    }

    private static void send(Context request, @Nullable Object answer) {
        request.header("Cache-Control", "no-store");
        if (answer != null) {
            Route.Raw raw = answer instanceof Route.Raw given ? given : Route.Raw.json(Wire.write(answer));
            request.contentType(raw.contentType()).result(raw.text().getBytes(UTF_8));
        }
    }

    /** Returns the console's address. */
    public String start() {
        try {
            javalin.start();
        } catch (JavalinBindException e) {
            throw new IllegalStateException(
                    "Can't listen on " + listener + ": it is in use or not allowed. Pick another with --port.", e);
        }
        return listener.url(javalin.port());
    }

    public void stop() {
        javalin.stop();
    }
}
