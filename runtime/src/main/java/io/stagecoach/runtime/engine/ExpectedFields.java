package io.stagecoach.runtime.engine;

import io.stagecoach.api.Schema;
import io.stagecoach.runtime.pipeline.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The fields that one stage's options name, and whether any of its lanes has seen them. */
final class ExpectedFields {
    private static final int MAX_OTHERS = 2_000;

    private final Map<List<String>, Sighting> sightings = new LinkedHashMap<>();

    /** @param others the fields that rows had instead */
    record Sighting(String field, String option, boolean found, List<String> others) {
        Sighting and(Sighting later) {
            if (found || later.found) {
                return found ? this : later;
            }
            Stream<String> all = Stream.concat(others.stream(), later.others.stream());
            return new Sighting(
                    field, option, false, all.distinct().limit(MAX_OTHERS).toList());
        }
    }

    void note(String field, String option, Schema seen) {
        boolean found = seen.indexOf(field) >= 0;
        add(new Sighting(field, option, found, found ? List.of() : seen.names()));
    }

    synchronized void add(Sighting sighting) {
        sightings.merge(List.of(sighting.field(), sighting.option()), sighting, Sighting::and);
    }

    synchronized List<Sighting> all() {
        return List.copyOf(sightings.values());
    }

    synchronized void clear() {
        sightings.clear();
    }

    /** Names a field that rows have passed without, if no row has had it. */
    Optional<String> complaint() {
        return all().stream()
                .filter(sighting -> !sighting.found())
                .findFirst()
                .map(missing -> "no row had the field \"" + missing.field() + "\", which `" + missing.option()
                        + "` names." + Suggestions.offer(missing.field(), missing.others()));
    }
}
