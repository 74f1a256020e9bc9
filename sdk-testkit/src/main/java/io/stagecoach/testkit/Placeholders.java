package io.stagecoach.testkit;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Source;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Target;

/**
 * The stages that a test's pipeline names around the one that is tested. {@link StageTester} puts objects that hold the
 * test's rows in their place. They are public only because every stage must be.
 */
public final class Placeholders {
    static final String FEED = "testkit-feed";
    static final String TAP = "testkit-tap";
    static final String SINK = "testkit-sink";

    private Placeholders() {}

    private static StageException misused() {
        return new StageException("testkit-only", "only StageTester can run this stage");
    }

    /** Stands for a test's input. */
    @Stage(name = FEED)
    public static final class ForFeed implements Source {
        @Override
        public Offset produce(Offset offset, int batchSize, BatchMaker out) {
            throw misused();
        }
    }

    /** Stands for what shows a conformance suite the rows of each call. */
    @Stage(name = TAP)
    public static final class ForTap implements Processor {
        @Override
        public void process(Batch batch, BatchMaker out) {
            throw misused();
        }
    }

    /** Stands for what keeps an output's rows. */
    @Stage(name = SINK)
    public static final class ForSink implements Target {
        @Override
        public void write(Batch batch) {
            throw misused();
        }
    }
}
