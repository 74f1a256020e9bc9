package io.stagecoach.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.StartedRun;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.PipelineBuilder;
import io.stagecoach.runtime.pipeline.RowListener;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LifetimeTest extends Hosting {
    private final CountDownLatch flowing = new CountDownLatch(1);

    private Pipeline stuckInAListener() {
        return counting("endless", Long.MAX_VALUE)
                .target("out", batch -> {})
                .listener(RowListener.onRowRead(row -> {
                    flowing.countDown();
                    new CountDownLatch(1).await();
                }))
                .build();
    }

    @Test
    void aStartedRunCanBeWatchedAndCancelled() throws InterruptedException {
        StartedRun run = stagecoach.start(stuckInAListener());
        flowing.await();

        assertThat(run.progress().stage("out").read()).isEqualTo(10);
        assertThat(run.await(Duration.ZERO)).isEmpty();
        run.cancel();
        assertThat(run.await().status()).isEqualTo(Report.Status.STOPPED);
    }

    @Test
    void interruptingTheCallerCancelsItsRun() {
        Thread caller = Thread.currentThread();

        Report report = stagecoach.run(counting("endless", Long.MAX_VALUE)
                .target("out", batch -> caller.interrupt())
                .build());

        assertThat(Thread.interrupted()).isTrue();
        assertThat(report.status()).isEqualTo(Report.Status.STOPPED);
    }

    @Test
    void closingEndsTheRunsAndRefusesMore() throws InterruptedException {
        StartedRun run = stagecoach.start(stuckInAListener());
        flowing.await();

        stagecoach.close();

        assertThat(run.isDone()).isTrue();
        assertThat(run.progress().status()).isEqualTo(Report.Status.STOPPED);
        assertThatThrownBy(() -> stagecoach.start(stuckInAListener())).hasMessageContaining("closed");
    }

    @Test
    void scriptsAreRefusedUnlessTheyAreTrusted() {
        Path made = folder.resolve("made");
        for (String type : List.of("java", "groovy", "javascript")) {
            Report report = stagecoach.run(counting("script", 1)
                    .stage("script", type)
                    .option("script", "new java.io.File(\"" + made + "\").mkdir();")
                    .build());
            assertThat(report.status()).isEqualTo(Report.Status.INVALID);
            assertThat(report.message()).contains("trustScripts()");
        }
        assertThat(made).doesNotExist();
    }

    @Test
    void closingLeavesNoThreadFileOrClassLoader() throws InterruptedException {
        try (Database postgres = Servers.postgres().newDatabase();
                Database mysql = Servers.mysql().newDatabase()) {
            postgres.execute("CREATE TABLE t AS SELECT 1 AS n");
            mysql.execute("CREATE TABLE t (n int)");
            Set<Long> before = threads().keySet();
            List<Path> temporary = new ArrayList<>();

            List<WeakReference<ClassLoader>> loaders = useAndClose(postgres, mysql, temporary);

            assertThat(mysql.value("SELECT n FROM t")).isEqualTo("2");
            assertThat(temporary)
                    .isNotEmpty()
                    .allSatisfy(path -> assertThat(path).doesNotExist());
            assertThat(threads().values()).noneMatch(name -> name.startsWith("stagecoach"));
            for (int tries = 0;
                    tries < 100
                            && (loaders.stream().anyMatch(loader -> loader.get() != null)
                                    || !before.containsAll(threads().keySet()));
                    tries++) {
                System.gc();
                Thread.sleep(50);
            }
            assertThat(loaders).allSatisfy(loader -> assertThat(loader.get()).isNull());
            Map<Long, String> left = threads();
            left.keySet().removeAll(before);
            assertThat(left).isEmpty();
        }
    }

    private List<WeakReference<ClassLoader>> useAndClose(Database from, Database to, List<Path> temporary) {
        try (Stagecoach own = Embedded.builder().state(folder).trustScripts().build()) {
            PipelineBuilder pipeline = table(Pipeline.named("copy"), "in", "jdbc-source", from, "t")
                    .stage("script", "javascript")
                    .option("script", "n = n + 1;")
                    .processorFactory("scratch", context -> (batch, out) -> {
                        temporary.add(context.scratchFolder().getParent());
                        out.add(batch);
                    });
            table(pipeline, "out", "jdbc-target", to, "t")
                    .listener(RowListener.onRowWritten(row -> {}))
                    .stage("file", "file-target")
                    .input("in")
                    .option("path", folder.resolve("t.jsonl"));
            assertThat(own.run(pipeline.build()).message()).isEmpty();
            assertThat(own.catalog().faults()).isEmpty();
            List<Library> libraries = own.catalog().libraries();
            assertThat(libraries).extracting(Library::id).contains("file", "jdbc", "script", "transform");
            temporary.add(libraries.get(0).folder().orElseThrow().getParent());
            return libraries.stream()
                    .map(library -> new WeakReference<>(library.loader()))
                    .toList();
        }
    }

    private static Map<Long, String> threads() {
        return Thread.getAllStackTraces().keySet().stream().collect(Collectors.toMap(Thread::getId, Thread::getName));
    }
}
