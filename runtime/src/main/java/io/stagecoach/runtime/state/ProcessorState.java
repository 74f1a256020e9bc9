package io.stagecoach.runtime.state;

import io.stagecoach.runtime.document.Json;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/**
 * What a checkpoint holds for a stateful processor.
 *
 * @param saved what it saved, if anything
 * @param finished whether it has emitted its last rows
 */
public record ProcessorState(Optional<byte[]> saved, boolean finished) {
    Map<String, Object> toJson() {
        return saved.map(bytes -> Map.<String, Object>of(
                        "saved", Base64.getEncoder().encodeToString(bytes), "finished", finished))
                .orElse(Map.of("finished", finished));
    }

    static ProcessorState read(Json json) {
        return new ProcessorState(
                json.has("saved") ? Optional.of(Base64.getDecoder().decode(json.text("saved"))) : Optional.empty(),
                json.flag("finished"));
    }
}
