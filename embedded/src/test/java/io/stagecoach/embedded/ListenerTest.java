package io.stagecoach.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Column;
import io.stagecoach.api.EncodedRows;
import io.stagecoach.api.Field;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.Offset;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Target;
import io.stagecoach.api.Type;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.engine.StartedRun;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.PipelineBuilder;
import io.stagecoach.runtime.pipeline.RowListener;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ListenerTest extends Hosting {
    private final List<Long> written = new ArrayList<>();
    private final RowListener collecting = RowListener.onRowWritten(row -> written.add(row.getLong("n")));

    private record Diary(List<String> heard) implements RowListener {
        @Override
        public void rowRead(Row row) {
            heard.add("r" + row.get("n"));
        }

        @Override
        public void rowWritten(Row row) {
            heard.add("w" + row.get("n"));
        }

        @Override
        public void retrying() {
            heard.add("retrying");
        }

        @Override
        public void committed() {
            heard.add("committed");
        }
    }

    @Test
    void rowsThatTheServerRefusesLateAreNeverWritten() {
        try (Database database = Servers.postgres().newDatabase()) {
            database.execute("CREATE TABLE t (n int PRIMARY KEY CHECK (n % 7 <> 3))");
            PipelineBuilder twice = counting("late", 500)
                    .processor(
                            "twice",
                            (batch, out) -> batch.forEach(row -> {
                                out.add(row);
                                out.add(row);
                            }));

            succeed(table(twice, "out", "jdbc-target", database, "t")
                    .listener(collecting)
                    .target("bad", batch -> {})
                    .input("out.errors"));

            assertThat(written)
                    .isEqualTo(LongStream.range(0, 500)
                            .filter(n -> n % 7 != 3)
                            .boxed()
                            .toList());
            assertThat(database.value("SELECT count(*) FROM t")).isEqualTo("" + written.size());
        }
    }

    @Test
    void aRejectedCopyIsRecognisedByItsValues() {
        succeed(counting("copy", 3)
                .targetFactory(
                        "out",
                        context -> batch -> context.reject(Row.of(batch.row(1).toMap()), "no", null, "no"))
                .listener(collecting)
                .target("bad", batch -> {})
                .input("out.errors"));

        assertThat(written).containsExactly(0L, 2L);
    }

    @Test
    void aListenerThatThrowsStopsTheRunBeforeItCommits() {
        Path file = folder.resolve("out.csv");
        Report report = stagecoach.run(counting("throws", 3)
                .stage("out", "file-target")
                .option("path", file)
                .listener(RowListener.onRowWritten(row -> {
                    throw new RetryableException("enough");
                }))
                .build());

        assertThat(report.code()).isEqualTo("listener-failed");
        assertThat(report.message()).contains("out: a listener threw", "enough", "Nothing was committed");
        assertThat(file).doesNotExist();
    }

    @Test
    void aRetryIsAnnouncedAndItsRowsComeAgain() {
        List<String> heard = new ArrayList<>();
        AtomicBoolean down = new AtomicBoolean(true);
        succeed(counting("retry", 2)
                .target("out", batch -> {
                    if (down.getAndSet(false)) {
                        throw new RetryableException("down", Duration.ofMillis(1));
                    }
                })
                .listener(new Diary(heard)));

        assertThat(heard).containsExactly("r0", "r1", "retrying", "r0", "r1", "w0", "w1", "committed");
    }

    @Test
    void aCommitWhoseReplyWasLostIsAnnouncedOnceItIsFound() {
        List<String> heard = new ArrayList<>();
        AtomicReference<Checkpoint> stored = new AtomicReference<>();
        Target losing = new Target() {
            @Override
            public void write(Batch batch) {}

            @Override
            public Guarantee guarantee(Load load) {
                return Guarantee.EXACTLY_ONCE;
            }

            @Override
            public Optional<Checkpoint> recover(Load load) {
                return Optional.ofNullable(stored.get());
            }

            @Override
            public void commit(Checkpoint checkpoint) {
                if (stored.getAndSet(checkpoint) == null) {
                    throw new RetryableException("no reply", Duration.ofMillis(1));
                }
            }
        };

        succeed(counting("doubt", 2).target("out", losing).listener(new Diary(heard)));

        assertThat(heard).containsExactly("r0", "r1", "w0", "w1", "committed");
    }

    @Test
    void callsFromSeveralRunsDoNotOverlap() throws InterruptedException {
        List<StartedRun> runs = IntStream.range(0, 4)
                .mapToObj(run -> stagecoach.start(counting("run" + run, 5000)
                        .listener(collecting)
                        .target("out", batch -> {})
                        .listener(collecting)
                        .build()))
                .toList();

        for (StartedRun run : runs) {
            assertThat(run.await().stage("out").written()).isEqualTo(5000);
        }
        assertThat(written).hasSize(40_000);
    }

    @Test
    void withoutListenersNothingIsDecoded() {
        EncodedRows sealed = new EncodedRows() {
            @Override
            public long byteSize() {
                return 8;
            }

            @Override
            public List<Column> decode() {
                throw new IllegalStateException("decoded");
            }
        };
        Report report = succeed(Pipeline.named("sealed")
                .source("in", (offset, batchSize, out) -> {
                    out.add(Batch.of(Schema.of(Field.of("n", Type.BIGINT)), sealed, 1));
                    out.noMoreData();
                    return Offset.of(1);
                })
                .processor("pass", (batch, out) -> out.add(batch))
                .target("out", batch -> {}));

        assertThat(report.stage("out").written()).isEqualTo(1);
    }

    @Test
    void aListenerOnNoStageIsRefused() {
        Report report = stagecoach
                .newRun(counting("typo", 1).target("store", batch -> {}).build())
                .listen("stor", collecting)
                .execute(RunOptions.DEFAULT);

        assertThat(report.status()).isEqualTo(Report.Status.INVALID);
        assertThat(report.message()).contains("Did you mean \"store\"");
    }

    @Test
    void aTapMasksASecretThatEscapingWouldDisguise() {
        String secret = "hunter\"two";
        List<String> lines = new ArrayList<>();
        try (Database database = Servers.postgres().newDatabase()) {
            database.execute("CREATE TABLE t (n int, note text)");
            PipelineBuilder noted = counting("tap", 1)
                    .processor("note", (batch, out) -> out.add(batch.row(0)).set("note", secret + "\n"));
            Pipeline pipeline = table(noted, "out", "jdbc-target", database, "t")
                    .option("url", database.url() + "?sslpassword=" + secret)
                    .build();

            Report report = stagecoach.newRun(pipeline).tap("out", lines::add).execute(RunOptions.DEFAULT);

            assertThat(lines).as(report.message()).containsExactly("out: {\"n\":0,\"note\":\"****\\n\"}");
        }
    }
}
