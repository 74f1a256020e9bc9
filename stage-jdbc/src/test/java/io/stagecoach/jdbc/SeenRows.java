package io.stagecoach.jdbc;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Load;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Target;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Shows a test each batch that arrives. */
@Stage(name = "seen-rows")
public final class SeenRows implements Target {
    private static final Map<String, Consumer<Batch>> WATCHERS = new ConcurrentHashMap<>();

    /**
     * @param watcher what {@link #by} named the watcher
     * @param together whether one writer sees all tables, in the order in which their rows come
     */
    public record Config(String watcher, boolean together) {}

    private final Config config;

    public SeenRows(Config config) {
        this.config = config;
    }

    public static Map<String, Object> by(Consumer<Batch> watcher) {
        String name = UUID.randomUUID().toString();
        WATCHERS.put(name, watcher);
        return Map.of("id", "seen", "type", "seen-rows", "watcher", name);
    }

    @Override
    public Optional<String> destination(Load load) {
        return config.together() ? Optional.of("all") : Optional.empty();
    }

    @Override
    public void write(Batch batch) {
        WATCHERS.get(config.watcher()).accept(batch);
    }
}
