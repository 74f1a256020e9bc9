package io.stagecoach.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.stagecoach.server.libraries.Libraries;
import io.stagecoach.server.pipelines.PipelineFolder;
import io.stagecoach.server.runs.History;
import io.stagecoach.server.runs.Runs;
import io.stagecoach.server.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Shows the server itself. */
public record ServerRoutes(
        String version,
        Instant started,
        PipelineFolder folder,
        Libraries libraries,
        Runs runs,
        History history,
        PrometheusMeterRegistry metrics) {
    private record View(String version, Instant started, Instant now, String folder, int running, int generation) {}

    public List<Route> routes() {
        return List.of(
                Route.get("/health", this::health),
                Route.get(
                        "/metrics",
                        call -> new Route.Raw("text/plain; version=0.0.4; charset=utf-8", metrics.scrape())),
                Route.get("/api/openapi.yaml", call -> new Route.Raw("application/yaml", description())),
                Route.get(
                        "/api/server",
                        call -> new View(
                                version,
                                started,
                                Wire.now(),
                                folder.path().toString(),
                                runs.count(),
                                libraries.current().number())));
    }

    private Object health(Call call) {
        boolean up = history.works();
        call.context().status(up ? 200 : 503);
        return Map.of("status", up ? "up" : "down");
    }

    private static String description() {
        try (InputStream in = ServerRoutes.class.getResourceAsStream("/openapi.yaml")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
