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
 * @param parallelismGiven whether the pipeline has set it
 * @param retryFor how long to wait for an outage to end
 * @param maxErrorRows how many rows may be rejected in the whole run
 * @param maxErrorPercent the same, as a share of the rows read
 */
public record Settings(
        String name,
        int batchSize,
        int parallelism,
        boolean parallelismGiven,
        Optional<Duration> commitEvery,
        Duration retryFor,
        Optional<ZoneId> timeZone,
        long maxErrorRows,
        double maxErrorPercent) {

    public static final int USUAL_BATCH_SIZE = 4096;

    private static final int MAX_DEFAULT_LANES = 4;

    /** The settings, as a stage's options are described. */
    public static final List<OptionSpec> SPECS = List.of(
            spec("name", "Finds the pipeline's checkpoint. By default it is the file's name.", OptionType.Kind.TEXT),
            number("batchSize", "The most rows in a batch; 4096 by default.", OptionType.Kind.INT, 1, 1_000_000),
            number("parallelism", "How many splits are read at once.", OptionType.Kind.INT, 1, 256),
            spec("commitEvery", "Commits as the run goes, so that it can resume.", OptionType.Kind.DURATION),
            spec("retryFor", "How long to wait for an outage to end; 10m by default.", OptionType.Kind.DURATION),
            spec("timeZone", "The zone of zoneless times, such as Europe/Paris.", OptionType.Kind.TEXT),
            group(
                    "errorLimit",
                    "More rejected rows than this fail the run.",
                    number("rows", "A number of rows.", OptionType.Kind.LONG, 0, Long.MAX_VALUE),
                    number("percent", "A share of the rows read.", OptionType.Kind.DOUBLE, 0, 100)),
            group(
                    "schedule",
                    "When a server starts the pipeline.",
                    new OptionSpec(
                            "cron",
                            "Minute, hour, day, month and weekday, such as 30 2 * * MON-FRI.",
                            OptionType.of(OptionType.Kind.TEXT),
                            true,
                            null,
                            0,
                            0,
                            true),
                    spec(
                            "timeZone",
                            "The zone of those times. By default it is the pipeline's, or else UTC.",
                            OptionType.Kind.TEXT),
                    spec(
                            "parameters",
                            "The parameters of those runs.",
                            new OptionType(
                                    OptionType.Kind.MAP, List.of(), OptionType.of(OptionType.Kind.TEXT), List.of()))));

    private static OptionSpec number(String name, String doc, OptionType.Kind kind, long min, long max) {
        return new OptionSpec(name, doc, OptionType.of(kind), false, null, min, max, true);
    }

    private static OptionSpec group(String name, String doc, OptionSpec... members) {
        return spec(name, doc, new OptionType(OptionType.Kind.RECORD, List.of(), null, List.of(members)));
    }

    private static OptionSpec spec(String name, String doc, OptionType.Kind kind) {
        return spec(name, doc, OptionType.of(kind));
    }

    private static OptionSpec spec(String name, String doc, OptionType type) {
        return new OptionSpec(name, doc, type, false, null, 0, 0, true);
    }

    static Settings read(Node.Members root, String defaultName, OptionBinder binder, Problems problems) {
        Map<String, Object> values = binder.bind("a pipeline", SPECS, root, Set.of("stages", Connections.SETTING))
                .values();
        Map<?, ?> limit = (Map<?, ?>) values.getOrDefault("errorLimit", Map.of());
        // The writers and the databases need cores too.
        int lanes = Math.max(1, Math.min(MAX_DEFAULT_LANES, Runtime.getRuntime().availableProcessors() / 2));
        return new Settings(
                (String) values.getOrDefault("name", defaultName),
                (Integer) values.getOrDefault("batchSize", USUAL_BATCH_SIZE),
                (Integer) values.getOrDefault("parallelism", lanes),
                values.containsKey("parallelism"),
                Optional.ofNullable((Duration) values.get("commitEvery")),
                (Duration) values.getOrDefault("retryFor", Duration.ofMinutes(10)),
                zone((String) values.get("timeZone"), root.find("timeZone"), problems),
                limit.get("rows") instanceof Long rows ? rows : Long.MAX_VALUE,
                limit.get("percent") instanceof Double percent ? percent : Double.POSITIVE_INFINITY);
    }

    /** These settings with another default. */
    public Settings withUsualParallelism(int lanes) {
        return new Settings(
                name,
                batchSize,
                parallelismGiven ? parallelism : lanes,
                parallelismGiven,
                commitEvery,
                retryFor,
                timeZone,
                maxErrorRows,
                maxErrorPercent);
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
