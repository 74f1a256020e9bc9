package io.stagecoach.stage.file;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Passes rows on; but while a file exists, fails the run once a commit has shown itself by making the errors file. */
@Stage(name = "faults")
public final class Faults implements Processor {
    /** @param whileExists the file that turns the failure on; it lies beside the file {@code errors.jsonl} */
    public record Config(Path whileExists) {}

    private final Config config;

    public Faults(Config config) {
        this.config = config;
    }

    @Override
    public void process(Batch batch, BatchMaker out) throws InterruptedException {
        if (Files.exists(config.whileExists())) {
            if (batch.row(0).getLong("id") > 10
                    && Files.exists(config.whileExists().resolveSibling("errors.jsonl"))) {
                throw new StageException("fault", "failing as asked");
            }
            // Leaves room for commits between batches.
            Thread.sleep(20);
        }
        out.add(batch);
    }
}
