package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.pipeline.Port;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Keeps a few of the rows that pass each stage, for any thread to look at. Once a place has its fill, it is sampled only
 * so often that all places together take a hundredth of one core.
 */
public final class Watch {
    /** How many rejected rows are kept for each stage. */
    private static final int ERROR_ROWS = 100;

    private static final int REST_PER_WORK = 100;
    private static final long LONGEST_REST = Duration.ofSeconds(5).toNanos();

    private final Secrets secrets;
    private final int rows;
    private final boolean first;
    private final Map<List<String>, Place> places = new ConcurrentHashMap<>();
    private final List<Place> inOrder = new CopyOnWriteArrayList<>();

    /** @param first whether to keep each dataset's first rows, and not each output's latest */
    Watch(Secrets secrets, int rows, boolean first) {
        this.secrets = secrets;
        this.rows = rows;
        this.first = first;
    }

    /** The rows of every place, each after those that feed it. */
    public List<Sample> samples() {
        return inOrder.stream().map(place -> place.latest).toList();
    }

    /** Makes the places known, so that those without rows show too. */
    void expect(Flow flow) {
        for (Step step : flow.steps()) {
            if (step.kind == Step.Kind.WRITER) {
                placeOf(step, Sample.INPUT);
            }
            step.outputs().forEach(output -> placeOf(step, output));
        }
    }

    void emitted(Step step, String output, Batch batch) {
        placeOf(step, output).add(step, batch);
        for (Step.Edge edge : step.edges(output)) {
            if (edge.to().kind == Step.Kind.WRITER) {
                placeOf(edge.to(), Sample.INPUT).add(edge.to(), batch);
            }
        }
    }

    private Place placeOf(Step step, String output) {
        String dataset = first ? step.dataset().name() : "";
        return places.computeIfAbsent(List.of(step.stage.id(), output, dataset), key -> {
            Place place = new Place(step, output);
            inOrder.add(place);
            return place;
        });
    }

    /** It holds nothing of a library, so that it may outlive the run. */
    private final class Place {
        private final String stage;
        private final String output;
        private final int limit;
        private final Deque<Sample.Shown> kept = new ArrayDeque<>();
        private String dataset;
        private Schema schema;

        /** Whoever looks takes no lock, which a busy thread might hold. */
        private volatile Sample latest;

        private volatile boolean full;
        private volatile long due = System.nanoTime();

        Place(Step step, String output) {
            this.stage = step.stage.id();
            this.output = output;
            this.limit = output.equals(Port.ERRORS) ? ERROR_ROWS : rows;
            this.dataset = step.dataset().name();
            this.schema = schemaIn(step);
            this.latest = sample();
        }

        private Schema schemaIn(Step step) {
            return (step.hasOutput(output) ? step.datasetOf(output) : step.dataset()).schema();
        }

        void add(Step step, Batch batch) {
            if (!full || (!first && System.nanoTime() - due >= 0)) {
                take(step, batch);
            }
        }

        private synchronized void take(Step step, Batch batch) {
            long start = System.nanoTime();
            if (!dataset.equals(step.dataset().name()) && !output.equals(Port.ERRORS)) {
                kept.clear();
                dataset = step.dataset().name();
                schema = schemaIn(step);
            }
            int count = Math.min(batch.size(), first ? limit - kept.size() : limit);
            int from = first ? 0 : batch.size() - count;
            try {
                for (int index = from; index < from + count; index++) {
                    Row row = batch.row(index);
                    kept.add(new Sample.Shown(row.operation(), batch.schema(), Samples.shown(row, secrets)));
                    if (kept.size() > limit) {
                        kept.remove();
                    }
                }
            } catch (RuntimeException undecodable) {
                // The run may pass these rows on without decoding them, and looking must not fail it.
                full = true;
            }
            full |= kept.size() == limit;
            latest = sample();
            long end = System.nanoTime();
            due = end + Math.min(LONGEST_REST, (end - start) * REST_PER_WORK * inOrder.size());
        }

        private Sample sample() {
            return new Sample(stage, output, secrets.mask(dataset), schema, List.copyOf(kept));
        }
    }
}
