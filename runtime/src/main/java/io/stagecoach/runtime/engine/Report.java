package io.stagecoach.runtime.engine;

import io.stagecoach.runtime.document.Json;
import io.stagecoach.runtime.state.Counts;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended, or where it stands. It holds no secrets.
 *
 * @param code names the kind of failure, or is empty
 * @param message why the run did not succeed, or a remark on its success, or empty
 * @param errorRows the first of the rejected rows, with long values shortened
 */
public record Report(
        String pipeline,
        String runId,
        Status status,
        String code,
        String message,
        Instant started,
        Duration elapsed,
        Map<String, StageReport> stages,
        List<Map<String, @Nullable Object>> errorRows) {

    /** Where a run stands. */
    public enum Status {
        RUNNING,
        SUCCEEDED,
        FAILED,
        /** The pipeline has problems, and nothing ran. */
        INVALID,
        STOPPED
    }

    public Counts stage(String id) {
        StageReport stage = stages.get(id);
        if (stage == null) {
            throw new NoSuchElementException("the report has no stage \"" + id + "\": " + message);
        }
        return stage.counts();
    }

    public Report withMessage(String other) {
        return new Report(pipeline, runId, status, code, other, started, elapsed, stages, errorRows);
    }

    public byte[] toJson() {
        Map<String, Object> stageJson = new LinkedHashMap<>();
        stages.forEach((id, stage) -> stageJson.put(id, stage.toJson()));
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("status", word(status));
        json.put("pipeline", pipeline);
        json.put("runId", runId);
        json.put("code", code);
        json.put("message", message);
        json.values().removeIf(""::equals);
        json.put("started", started.truncatedTo(ChronoUnit.MILLIS));
        json.put("seconds", BigDecimal.valueOf(elapsed.toMillis(), 3));
        json.put("stages", stageJson);
        json.put("errorRows", errorRows);
        return Json.write(json, true);
    }

    /** A constant as reports and messages spell it. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
