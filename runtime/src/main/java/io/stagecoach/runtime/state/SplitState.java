package io.stagecoach.runtime.state;

import io.stagecoach.api.Offset;
import io.stagecoach.api.Split;
import io.stagecoach.runtime.document.Json;
import java.util.Map;

/**
 * How far one split has been read.
 *
 * @param rows how many rows came before the offset, in this run
 */
public record SplitState(Split split, Offset offset, long rows, boolean done) {
    Map<String, Object> toJson() {
        return Map.of(
                "name", split.name(), "values", split.values(), "offset", offset.values(), "rows", rows, "done", done);
    }

    static SplitState read(Json json) {
        return new SplitState(
                new Split(json.text("name"), json.textMap("values")),
                new Offset(json.textMap("offset")),
                json.number("rows"),
                json.flag("done"));
    }
}
