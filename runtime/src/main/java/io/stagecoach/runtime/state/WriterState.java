package io.stagecoach.runtime.state;

import io.stagecoach.runtime.document.Json;
import java.util.Map;

/**
 * What a checkpoint holds for the writers that commit as one.
 *
 * @param address a digest of how their destinations were reached
 * @param rejected how many rows they rejected in this commit
 * @param places their destinations, by name
 */
public record WriterState(String address, long rejected, Map<String, PlaceState> places) {
    Map<String, Object> toJson() {
        return Map.of("address", address, "rejected", rejected, "places", Cut.each(places, PlaceState::toJson));
    }

    static WriterState read(Json json) {
        return new WriterState(
                json.text("address"),
                json.number("rejected"),
                json.map("places", (places, name) -> PlaceState.read(places.object(name))));
    }
}
