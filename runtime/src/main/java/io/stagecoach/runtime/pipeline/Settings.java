package io.stagecoach.runtime.pipeline;

import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.library.OptionSpec;
import io.stagecoach.runtime.library.OptionType;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's own settings.
 *
 * @param retryFor how long to wait for an outage to end
 * @param maxErrorRows how many rows may be rejected in the whole run
 * @param maxErrorPercent the same, as a share of the rows read
 */
public record Settings(
        String name,
        int batchSize,
        int parallelism,
        Optional<Duration> commitEvery,
        Duration retryFor,
        Optional<ZoneId> timeZone,
        long maxErrorRows,
        double maxErrorPercent) {

    private static final int MAX_DEFAULT_LANES = 4;

    static final List<OptionSpec> SPECS = List.of(
            spec("name", OptionType.of(OptionType.Kind.TEXT), 0, 0),
            spec("batchSize", OptionType.of(OptionType.Kind.INT), 1, 1_000_000),
            spec("parallelism", OptionType.of(OptionType.Kind.INT), 1, 256),
            spec("commitEvery", OptionType.of(OptionType.Kind.DURATION), 0, 0),
            spec("retryFor", OptionType.of(OptionType.Kind.DURATION), 0, 0),
            spec("timeZone", OptionType.of(OptionType.Kind.TEXT), 0, 0),
            spec(
                    "errorLimit",
                    new OptionType(
                            OptionType.Kind.RECORD,
                            List.of(),
                            null,
                            List.of(
                                    spec("rows", OptionType.of(OptionType.Kind.LONG), 0, Long.MAX_VALUE),
                                    spec("percent", OptionType.of(OptionType.Kind.DOUBLE), 0, 100))),
                    0,
                    0));

    private static OptionSpec spec(String name, OptionType type, long min, long max) {
        return new OptionSpec(name, "", type, false, null, min, max, true);
    }

    static Settings read(Node.Members root, String defaultName, OptionBinder binder, Problems problems) {
        Map<String, Object> values = binder.bind("a pipeline", SPECS, root, Set.of("stages", Connections.SETTING))
                .values();
        Map<?, ?> limit = (Map<?, ?>) values.getOrDefault("errorLimit", Map.of());
        // The writers and the databases need cores too.
        int lanes = Math.max(1, Math.min(MAX_DEFAULT_LANES, Runtime.getRuntime().availableProcessors() / 2));
        return new Settings(
                (String) values.getOrDefault("name", defaultName),
                (Integer) values.getOrDefault("batchSize", 4096),
                (Integer) values.getOrDefault("parallelism", lanes),
                Optional.ofNullable((Duration) values.get("commitEvery")),
                (Duration) values.getOrDefault("retryFor", Duration.ofMinutes(10)),
                zone((String) values.get("timeZone"), root.find("timeZone"), problems),
                limit.get("rows") instanceof Long rows ? rows : Long.MAX_VALUE,
                limit.get("percent") instanceof Double percent ? percent : Double.POSITIVE_INFINITY);
    }

    private static Optional<ZoneId> zone(@Nullable String name, @Nullable Node node, Problems problems) {
        if (name == null || node == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(ZoneId.of(name));
        } catch (DateTimeException e) {
            problems.add(
                    node.position(),
                    "there is no time zone \"" + name + "\"." + Suggestions.offer(name, ZoneId.getAvailableZoneIds()));
            return Optional.empty();
        }
    }
}
