package io.stagecoach.runtime.state;

import io.stagecoach.runtime.document.Json;
import java.util.Map;

/**
 * What a checkpoint knows of one destination.
 *
 * @param identity what the target gave to recognise it by, or empty
 * @param opened whether a writer has committed to it, rather than the user only having set an offset for it
 * @param filled whether it must hold rows
 */
public record PlaceState(String identity, boolean opened, boolean filled) {
    /** A destination of which nothing is expected. */
    public static final PlaceState UNTOUCHED = new PlaceState("", false, false);

    public PlaceState withIdentity(String other) {
        return new PlaceState(other, opened, filled);
    }

    Map<String, Object> toJson() {
        return Map.of("identity", identity, "opened", opened, "filled", filled);
    }

    static PlaceState read(Json json) {
        return new PlaceState(json.text("identity"), json.flag("opened"), json.flag("filled"));
    }
}
