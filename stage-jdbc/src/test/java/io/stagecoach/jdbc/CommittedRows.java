package io.stagecoach.jdbc;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Row;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Shows a test the rows of each commit. If the test throws, they are not committed. */
@Stage(name = "committed-rows")
public final class CommittedRows implements Target {
    private static final Map<String, Consumer<List<Row>>> WATCHERS = new ConcurrentHashMap<>();

    /** @param watcher what {@link #by} named the watcher */
    public record Config(String watcher) {}

    private final Config config;
    private final List<Row> rows = new ArrayList<>();

    public CommittedRows(Config config) {
        this.config = config;
    }

    public static Map<String, Object> by(Consumer<List<Row>> watcher) {
        String name = UUID.randomUUID().toString();
        WATCHERS.put(name, watcher);
        return Map.of("id", "committed", "type", "committed-rows", "watcher", name);
    }

    @Override
    public void write(Batch batch) {
        batch.forEach(rows::add);
    }

    @Override
    public void commit(Checkpoint checkpoint) {
        WATCHERS.get(config.watcher()).accept(List.copyOf(rows));
        rows.clear();
    }
}
