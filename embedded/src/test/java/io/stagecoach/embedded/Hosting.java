package io.stagecoach.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Offset;
import io.stagecoach.api.Secret;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.PipelineBuilder;
import io.stagecoach.testservers.Database;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A runtime for each test, and stages to run on it. */
@Timeout(60)
abstract class Hosting {
    Path folder;
    Stagecoach stagecoach;

    @BeforeEach
    void open(@TempDir Path temporary) {
        folder = temporary;
        stagecoach = Embedded.builder().state(folder.resolve("state")).build();
    }

    @AfterEach
    void close() {
        stagecoach.close();
    }

    /** A pipeline whose source, {@code in}, counts {@code n} from 0 in batches of ten. */
    static PipelineBuilder counting(String name, long limit) {
        return Pipeline.named(name).source("in", (offset, batchSize, out) -> {
            long next = offset.asLong(0);
            for (long end = Math.min(limit, next + 10); next < end; next++) {
                out.add().set("n", next);
            }
            if (next == limit) {
                out.noMoreData();
            }
            return Offset.of(next);
        });
    }

    static PipelineBuilder table(PipelineBuilder pipeline, String id, String type, Database database, String table) {
        return pipeline.stage(id, type)
                .option("url", database.url())
                .option("user", database.user())
                .option("password", new Secret(database.password()))
                .option("table", table);
    }

    Report succeed(PipelineBuilder pipeline) {
        Report report = stagecoach.run(pipeline.build());
        assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.SUCCEEDED);
        return report;
    }
}
