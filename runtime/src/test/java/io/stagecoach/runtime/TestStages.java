package io.stagecoach.runtime;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Default;
import io.stagecoach.api.Field;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.JoiningProcessor;
import io.stagecoach.api.Load;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Range;
import io.stagecoach.api.Row;
import io.stagecoach.api.RowWriter;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.StatefulProcessor;
import io.stagecoach.api.Target;
import io.stagecoach.api.Tuning;
import io.stagecoach.api.Type;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Stages that exercise the engine. */
public final class TestStages {
    private TestStages() {}

    /** Emits the numbers below a limit, dealt out over its splits. */
    @Stage(name = "numbers")
    public static final class Numbers implements Source {
        public record Config(
                String store,
                long limit,
                @Default("1") @Range(min = 1, max = 8) int splits,
                boolean incremental,
                boolean upserts,
                boolean pipe,
                boolean noOffsets,
                boolean allAtOnce,
                @Default("0") int padding,
                @Tuning @Default("0ms") Duration pause,
                List<String> tables,
                Optional<Secret> password) {}

        private final Config config;
        private final Store store;
        private long next;

        public Numbers(Config config) {
            this.config = config;
            this.store = Store.named(config.store());
        }

        @Override
        public List<Dataset> describe() {
            store.meet("describe");
            Schema schema = Schema.of(Field.of("n", Type.BIGINT));
            List<String> tables = config.tables().equals(List.of("*")) ? store.foundTables : config.tables();
            if (tables.isEmpty() && !config.tables().isEmpty()) {
                throw new StageException("table-missing", "no table matches");
            }
            return (tables.isEmpty() ? List.of("") : tables)
                    .stream().map(table -> new Dataset(table, schema)).toList();
        }

        @Override
        public List<Split> plan(Dataset dataset) {
            store.meet("plan");
            return IntStream.range(0, config.splits() + store.moreSplits.get())
                    .mapToObj(part -> new Split(
                            config.splits() == 1 && part == 0 ? "" : "part " + part, Map.of("first", "" + part)))
                    .toList();
        }

        @Override
        public void open(Dataset dataset, Split split) {
            next = Long.parseLong(split.get("first"));
            store.calls.add("open split");
        }

        @Override
        public Offset produce(Offset offset, int batchSize, BatchMaker out) throws InterruptedException {
            Thread.sleep(config.pause().toMillis());
            next = config.pipe() ? next : offset.asLong(next);
            long limit = Math.min(config.limit(), store.limit.get());
            for (int added = 0; next < limit && (added < batchSize || config.allAtOnce()); added++) {
                RowWriter row = out.add().set("n", next);
                if (config.padding() > 0) {
                    row.set("padding", "x".repeat(config.padding()));
                }
                next += config.splits();
            }
            store.meet("produce");
            if (next >= limit) {
                out.noMoreData();
            }
            return config.noOffsets() ? offset : Offset.of(next);
        }

        @Override
        public boolean incremental() {
            return config.incremental();
        }

        @Override
        public boolean upserts(Dataset dataset) {
            return config.upserts();
        }

        @Override
        public boolean canReplay() {
            return !config.pipe();
        }

        @Override
        public void committed(Dataset dataset, Split split, Offset offset) {
            store.calls.add("committed " + offset.asLong(0));
        }
    }

    /** Adds each number's square, sends odd ones to a second output if asked, and rejects multiples of a number. */
    @Stage(name = "square")
    public static final class Square implements Processor {
        public record Config(@Default("0") long rejectEvery, boolean splitOdd, boolean swallow) {}

        private final Config config;
        private final Context context;

        public Square(Config config, Context context) {
            this.config = config;
            this.context = context;
        }

        @Override
        public List<String> outputs() {
            return List.of("odd");
        }

        @Override
        public void process(Batch batch, BatchMaker out) {
            for (Row row : batch) {
                long n = row.getLong("n");
                try {
                    if (config.rejectEvery() > 0 && n % config.rejectEvery() == 0) {
                        context.reject(row, "multiple", "n", n + " is a multiple");
                    } else {
                        (config.splitOdd() && n % 2 == 1 ? out.to("odd") : out)
                                .add(row)
                                .set("square", n * n);
                    }
                } catch (RuntimeException e) {
                    if (!config.swallow()) {
                        throw e;
                    }
                }
            }
        }
    }

    /** Emits the sum of the numbers at the end. */
    @Stage(name = "total")
    public static final class Total implements StatefulProcessor {
        private long sum;

        @Override
        public void process(Batch batch, BatchMaker out) {
            batch.forEach(row -> sum += row.getLong("n"));
        }

        @Override
        public void finish(BatchMaker out) {
            out.add().set("n", sum);
        }

        @Override
        public Optional<byte[]> saveState() {
            return Optional.of(ByteBuffer.allocate(8).putLong(sum).array());
        }

        @Override
        public void restoreState(byte[] state) {
            sum = ByteBuffer.wrap(state).getLong();
        }
    }

    /** An inner join on one field. */
    @Stage(name = "hash-join")
    public static final class HashJoin implements JoiningProcessor {
        public record Config(String key) {}

        private final Config config;
        private final Map<Object, List<Row>> side = new HashMap<>();

        public HashJoin(Config config) {
            this.config = config;
        }

        @Override
        public Schema describe(Inputs inputs, String output) {
            return inputs.side().isKnown()
                    ? inputs.main().schema().with(inputs.side().fields())
                    : Schema.UNKNOWN;
        }

        @Override
        public void load(Batch batch) {
            batch.forEach(row -> side.computeIfAbsent(row.get(config.key()), key -> new ArrayList<>())
                    .add(row));
        }

        @Override
        public void process(Batch batch, BatchMaker out) {
            for (Row row : batch) {
                side.getOrDefault(row.get(config.key()), List.of())
                        .forEach(match -> out.add(row).setAll(match));
            }
        }
    }

    /** Holds rows until it is flushed, rejects multiples of a number then, and commits the rest to a store. */
    @Stage(name = "table")
    public static final class Table implements Target {
        public record Config(
                String store,
                String table,
                @Default("exactly-once") Guarantee promise,
                @Default("0") long rejectEvery) {}

        private final Config config;
        private final Context context;
        private final Store store;
        private final List<Row> held = new ArrayList<>();
        private final List<Row> flushed = new ArrayList<>();
        private Load load;

        public Table(Context context, Config config) {
            this.config = config;
            this.context = context;
            this.store = Store.named(config.store());
        }

        @Override
        public void check(Load checked) {
            if (config.table().equals("missing") || destination(checked).equals(Optional.of(""))) {
                throw new StageException("table-missing", "there is no such table").atOption("table");
            }
        }

        @Override
        public Optional<String> destination(Load asked) {
            return Optional.of(
                    config.table().replace("${table}", asked.dataset().name()));
        }

        @Override
        public Guarantee guarantee(Load asked) {
            return config.promise();
        }

        @Override
        public Optional<Checkpoint> recover(Load asked) {
            return Optional.ofNullable(store.checkpoints.get(asked.checkpointKey()));
        }

        @Override
        public void open(Load opened) {
            load = opened;
            meet("open");
        }

        @Override
        public void write(Batch batch) {
            store.keys.add(batch.key());
            meet("write");
            batch.forEach(held::add);
        }

        @Override
        public void flush() {
            for (Row row : held) {
                if (config.rejectEvery() > 0 && row.getLong("n") % config.rejectEvery() == 0) {
                    context.reject(row, "refused", "n", "the table refuses " + row.get("n") + ".");
                } else {
                    flushed.add(row);
                }
            }
            held.clear();
            meet("flush");
        }

        @Override
        public void commit(Checkpoint checkpoint) {
            meet("commit");
            store.add(destination(load).orElseThrow(), flushed);
            flushed.clear();
            if (config.promise() == Guarantee.EXACTLY_ONCE) {
                store.checkpoints.put(load.checkpointKey(), checkpoint);
            }
            meet("reply");
        }

        @Override
        public void abort() {
            store.calls.add("abort " + config.table());
        }

        @Override
        public void publish() {
            meet("publish");
        }

        @Override
        public void discard() {
            store.calls.add("discard " + config.table());
        }

        private void meet(String call) {
            store.meet(call + " " + config.table());
        }
    }
}
