package io.stagecoach.server.http;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.server.runs.History;
import io.stagecoach.server.runs.Request;
import io.stagecoach.server.runs.RunReader;
import io.stagecoach.server.runs.RunView;
import io.stagecoach.server.runs.Runs;
import io.stagecoach.server.wire.Refusal;
import java.util.List;
import java.util.stream.Stream;

/** Starts, stops and shows runs. */
public record RunRoutes(Runs runs, RunReader reader) {
    private static final int USUAL_PAGE = 50;
    private static final int LARGEST_PAGE = 500;

    public List<Route> routes() {
        return List.of(
                Route.post(
                        "/api/pipelines/{name}/start",
                        202,
                        call -> runs.start(
                                call.name(), call.body(Request.Body.class).checked())),
                Route.post("/api/pipelines/{name}/stop", 202, call -> runs.stop(call.name(), null)),
                Route.get("/api/runs", this::page),
                part("", History.Part.DETAIL),
                part("/report", History.Part.REPORT),
                part("/throughput", History.Part.THROUGHPUT),
                Route.post(
                        "/api/runs/{id}/stop",
                        202,
                        call -> runs.stop(reader.get(call.id()).pipeline(), call.id())),
                Route.get("/api/runs/{id}/errors", call -> reader.errors(call.id(), call.query("stage"))),
                Route.get(
                        "/api/runs/{id}/stages/{stage}/rows",
                        call -> reader.rows(call.id(), call.context().pathParam("stage"))));
    }

    private Route part(String suffix, History.Part part) {
        return Route.get("/api/runs/{id}" + suffix, call -> Route.Raw.json(reader.part(call.id(), part)));
    }

    private RunReader.Page page(Call call) {
        String word = call.query("status");
        RunView.Status status = word == null
                ? null
                : Stream.of(RunView.Status.values())
                        .filter(each -> Report.word(each).equals(word))
                        .findFirst()
                        .orElseThrow(() -> Refusal.badRequest("`status` is not one that a run can have."));
        return reader.page(call.query("pipeline"), status, call.query("before", Long.MAX_VALUE, Long.MAX_VALUE), (int)
                call.query("limit", USUAL_PAGE, LARGEST_PAGE));
    }
}
