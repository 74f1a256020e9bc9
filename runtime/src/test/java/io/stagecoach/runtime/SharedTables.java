package io.stagecoach.runtime;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Field;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.Row;
import io.stagecoach.api.SharingTarget;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A target whose tables share a transaction. Like a database, it finds a bad row only when it turns to another table. */
@Stage(name = "tables")
public final class SharedTables implements SharingTarget {
    public record Config(
            String store,
            String table,
            @Default("here") String url,
            @Default("exactly-once") Guarantee promise,
            @Default("0") long rejectEvery,
            @Default("1") int writers,
            boolean before) {}

    private final Config config;
    private final Context context;
    private final Store store;
    private final List<Row> held = new ArrayList<>();
    private final Map<String, List<Row>> flushed = new HashMap<>();
    private SharedTables leader = this;
    private SharedTables busy = this;
    private Load load;

    public SharedTables(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.store = Store.named(config.store());
    }

    private String table(Load asked) {
        return config.table().replace("${table}", asked.dataset().name());
    }

    @Override
    public int writers() {
        return config.writers();
    }

    @Override
    public List<Field> divideBy(Load asked) {
        return List.of(Field.of("n", Type.BIGINT));
    }

    @Override
    public Optional<String> destination(Load asked) {
        return Optional.of(table(asked));
    }

    @Override
    public Optional<String> groupName(Load asked) {
        return Optional.of(config.table());
    }

    @Override
    public String address(Load asked) {
        return config.url();
    }

    @Override
    public Guarantee guarantee(Load asked) {
        return config.promise();
    }

    @Override
    public boolean prepares(Load asked) {
        return config.before();
    }

    @Override
    public Optional<Checkpoint> recover(Load asked) {
        store.meet("recover " + config.table());
        return peekCheckpoint(asked);
    }

    @Override
    public Optional<Checkpoint> peekCheckpoint(Load asked) {
        return Optional.ofNullable(store.checkpoints.get(asked.checkpointKey()));
    }

    @Override
    public void storeCheckpoint(Load asked, Checkpoint checkpoint) {
        store.checkpoints.put(asked.checkpointKey(), checkpoint);
    }

    @Override
    public boolean isEmpty(Load asked) {
        return store.rows(table(asked)).isEmpty();
    }

    @Override
    public boolean wouldRepeatRows(Load asked, boolean upserts) {
        return !upserts && !isEmpty(asked);
    }

    @Override
    public Optional<String> identity(Load asked) {
        return Optional.of(store.identities.getOrDefault(table(asked), "first"));
    }

    @Override
    public void open(Load opened) {
        load = opened;
        store.meet((opened.resumed() ? "reopen " : "open ") + table(opened));
    }

    @Override
    public void join(SharingTarget first, Load opened) {
        leader = (SharedTables) first;
        load = opened;
        store.meet((opened.resumed() ? "rejoin " : "join ") + table(opened));
    }

    @Override
    public void write(Batch batch) {
        store.meet("write " + table(load));
        if (leader.busy != this) {
            leader.busy.flush();
            leader.busy = this;
        }
        batch.forEach(held::add);
    }

    @Override
    public void flush() {
        for (Row row : held) {
            if (config.rejectEvery() > 0 && row.getLong("n") % config.rejectEvery() == 0) {
                context.reject(row, "refused", "n", table(load));
            } else {
                leader.flushed
                        .computeIfAbsent(table(load), name -> new ArrayList<>())
                        .add(row);
            }
        }
        held.clear();
    }

    @Override
    public void commit(Checkpoint checkpoint) {
        store.meet("commit " + config.table());
        flushed.forEach(store::add);
        flushed.clear();
        if (config.promise() == Guarantee.EXACTLY_ONCE) {
            storeCheckpoint(load, checkpoint);
        }
        store.meet("reply " + config.table());
    }
}
