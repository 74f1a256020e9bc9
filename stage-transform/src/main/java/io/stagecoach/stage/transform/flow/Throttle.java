package io.stagecoach.stage.transform.flow;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Range;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Tuning;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Holds the rows of all lanes and tables together to a rate, and counts their bytes. */
@Stage(name = "throttle")
public final class Throttle implements Processor {
    private static final String SHARED_NAME = "schedule";
    private static final double NANOS_A_SECOND = 1e9;
    private static final double NANOS_A_PART = NANOS_A_SECOND / 10;

    /** When each run's next rows are due. Instances can share only text, so they find that here. */
    private static final Map<String, AtomicLong> SCHEDULES = new ConcurrentHashMap<>();

    /**
     * @param rowsPerSecond how many rows may pass
     * @param bytesPerSecond how many bytes may pass, as the rows take them in memory
     */
    public record Config(
            @Tuning @Range(min = 1) Optional<Long> rowsPerSecond,
            @Tuning @Range(min = 1) Optional<Long> bytesPerSecond) {}

    private final Config config;
    private final Context context;
    private String began = "";
    private AtomicLong due = new AtomicLong(System.nanoTime());

    public Throttle(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        return inputs.main().schema();
    }

    @Override
    public void begin() {
        SCHEDULES.remove(began);
        began = Long.toString(ThreadLocalRandom.current().nextLong());
        SCHEDULES.put(began, due);
        context.share(SHARED_NAME, began);
    }

    @Override
    public void open(Inputs inputs) {
        due = SCHEDULES.getOrDefault(context.shared(SHARED_NAME).orElse(""), due);
    }

    @Override
    public void process(Batch batch, BatchMaker out) throws InterruptedException {
        context.count("bytes", batch.byteSize());
        double nanos = nanosFor(batch.size(), batch.byteSize(), config);
        if (nanos == 0 || context.isPreview()) {
            out.add(batch);
            return;
        }
        int step = (int) Math.max(1, batch.size() * Math.min(1, NANOS_A_PART / nanos));
        for (int from = 0; from < batch.size(); from += step) {
            int to = Math.min(batch.size(), from + step);
            TimeUnit.NANOSECONDS.sleep(reserve(due, (long) (nanos * (to - from) / batch.size()), System.nanoTime()));
            out.add(
                    step == batch.size()
                            ? batch
                            : batch.select(IntStream.range(from, to).toArray()));
        }
    }

    static double nanosFor(long rows, long bytes, Config limits) {
        return NANOS_A_SECOND
                * Math.max(
                        limits.rowsPerSecond().map(rate -> (double) rows / rate).orElse(0.0),
                        limits.bytesPerSecond()
                                .map(rate -> (double) bytes / rate)
                                .orElse(0.0));
    }

    /** Books some time, and returns how long it is until that begins. Time in which nothing passed is not saved up. */
    static long reserve(AtomicLong due, long nanos, long now) {
        return due.updateAndGet(earlier -> now + Math.max(0, earlier - now) + nanos) - nanos - now;
    }

    @Override
    public void close() {
        SCHEDULES.remove(began);
    }
}
