package io.stagecoach.testkit;

import io.stagecoach.api.*;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Processors for the tester to run and the suite to judge. */
public final class Processors {
    private Processors() {}

    /** What is wrong with {@link Sorter}. */
    public enum Flaw {
        NONE,
        NUMBERS_EACH_BATCH,
        NUMBERS_IN_A_FIELD,
        REVERSES_EACH_BATCH,
        DROPS_BAD_ROWS,
        DROPS_ONE_AND_DOUBLES_ONE,
        REJECTS_AND_PASSES,
        SWALLOWS
    }

    /** Passes even numbers on, sends odd ones to an output of their own, and rejects negative ones. */
    @Stage(name = "sorter")
    public static final class Sorter implements Processor {
        public record Config(@Default("none") Flaw flaw, Optional<Secret> token) {}

        private final Config config;
        private final Context context;
        private long seen;

        public Sorter(Config config, Context context) {
            this.config = config;
            this.context = context;
        }

        @Override
        public List<String> outputs() {
            return List.of("odd");
        }

        @Override
        public void open(Inputs inputs) {
            config.token().ifPresent(token -> System.out.println("the token is " + token.reveal()));
        }

        @Override
        public void process(Batch batch, BatchMaker out) {
            seen = config.flaw() == Flaw.NUMBERS_EACH_BATCH ? 0 : seen;
            for (int index = 0; index < batch.size(); index++) {
                try {
                    sort(batch.row(config.flaw() == Flaw.REVERSES_EACH_BATCH ? batch.size() - 1 - index : index), out);
                } catch (IllegalStateException e) {
                    if (config.flaw() != Flaw.SWALLOWS) {
                        throw e;
                    }
                }
            }
        }

        private void sort(Row row, BatchMaker out) {
            Flaw flaw = config.flaw();
            long n = row.getLong("n");
            context.count("seen", 1);
            if (n < 0 && flaw != Flaw.DROPS_BAD_ROWS) {
                context.reject(row, "negative", "n", "it is below zero");
            }
            long copies = n < 0 && flaw != Flaw.REJECTS_AND_PASSES ? 0 : 1;
            copies = flaw == Flaw.DROPS_ONE_AND_DOUBLES_ONE && (n == 1 || n == 2) ? 2 * (n - 1) : copies;
            for (; copies > 0; copies--) {
                RowWriter added = (n % 2 == 0 ? out : out.to("odd")).add(row);
                if (flaw == Flaw.NUMBERS_EACH_BATCH || flaw == Flaw.NUMBERS_IN_A_FIELD) {
                    added.set("place", ++seen);
                }
            }
        }
    }

    /** Emits the sum of all rows. */
    @Stage(name = "total")
    public static final class Total implements StatefulProcessor {
        public record Config(boolean saves) {}

        private final Config config;
        private long sum;

        public Total(Config config) {
            this.config = config;
        }

        @Override
        public void process(Batch batch, BatchMaker out) {
            batch.forEach(row -> sum += row.getLong("n"));
        }

        @Override
        public void finish(BatchMaker out) {
            out.add().set("sum", sum);
        }

        @Override
        public Optional<byte[]> saveState() {
            return Optional.of(ByteBuffer.allocate(Long.BYTES).putLong(sum).array())
                    .filter(state -> config.saves());
        }

        @Override
        public void restoreState(byte[] state) {
            sum = ByteBuffer.wrap(state).getLong();
        }
    }

    /** Adds the name that the side input has for each number. */
    @Stage(name = "namer")
    public static final class Namer implements JoiningProcessor {
        private final Map<Long, String> names = new HashMap<>();

        @Override
        public void load(Batch side) {
            side.forEach(row -> names.put(row.getLong("n"), row.getString("name")));
        }

        @Override
        public void process(Batch batch, BatchMaker out) {
            batch.forEach(row -> out.add(row).set("name", names.get(row.getLong("n"))));
        }
    }
}
