package io.stagecoach.runtime.engine;

import io.stagecoach.api.Guarantee;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.state.Counts;
import java.util.Map;
import java.util.Optional;

/**
 * One stage's part of a report.
 *
 * @param readBefore how many of the rows read were read before the run resumed
 * @param expectedRows how many rows a source expects to read; 0 if it does not know
 * @param guarantee the least that a target promised
 * @param counters what the stage counted itself
 */
public record StageReport(
        Descriptor.Kind kind,
        Counts counts,
        long readBefore,
        long expectedRows,
        Optional<Guarantee> guarantee,
        Map<String, Long> counters) {

    Map<String, Object> toJson() {
        Map<String, Object> json = counts.toJson();
        guarantee.ifPresent(promise -> json.put("guarantee", Report.word(promise)));
        if (!counters.isEmpty()) {
            json.put("counters", counters);
        }
        return json;
    }
}
