package io.stagecoach.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Guarantee;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.engine.CheckResult;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.RunOptions.Restart;
import io.stagecoach.runtime.state.Counts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriterGroupTest extends PipelineTestBase {
    private static final String MANY = """
            commitEvery: 0ms
            batchSize: 10
            stages:
              - {id: in, type: numbers, STORE, limit: 200, pause: 5ms, tables: [b, c]}
              - {id: out, type: tables, STORE, table: '${table}'}
            """;

    @Test
    void fiveHundredTablesTakeOneCommitWithNoJournalAndASmallCheckpoint() {
        String tables = IntStream.range(0, 500).mapToObj(n -> "table_" + n).collect(Collectors.joining(", "));
        AtomicBoolean journalled = new AtomicBoolean();
        store.faults = call -> {
            if (call.startsWith("commit")) {
                try (Stream<Path> files = Files.walk(folder)) {
                    journalled.set(files.anyMatch(file -> file.endsWith("journal")));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
        succeeded(run(MANY.replace("0ms", "1h").replace("200, pause: 5ms", "3").replace("b, c", tables)));
        assertThat(store.calls)
                .containsOnlyOnce("recover ${table}", "open table_0", "commit ${table}", "join table_499");
        assertThat(store.numbers("table_499")).isEqualTo(below(3));
        assertThat(journalled).isFalse();
        assertThat(store.checkpoints.values()).singleElement().matches(it -> it.bytes().length < 5000);
    }

    @Test
    void stagesThatWriteOneTableShareItsCommitAndKeepTheirOwnErrorsAndCounts() {
        Report report = succeeded(run("""
                batchSize: 3
                stages:
                  - {id: in, type: numbers, STORE, limit: 10}
                  - {id: a, type: tables, STORE, table: t, rejectEvery: 2}
                  - {id: bad, type: table, STORE, table: bad, input: a.errors}
                  - {id: sum, type: total, input: in}
                  - {id: b, type: tables, STORE, table: t, promise: atomic}
                """));
        assertThat(store.numbers("t")).containsExactly(1L, 3L, 5L, 7L, 9L, 45L);
        assertThat(store.numbers("bad")).containsExactly(0L, 2L, 4L, 6L, 8L);
        assertThat(store.calls).containsOnlyOnce("open t", "join t", "commit t");
        assertThat(List.of(report.stage("a"), report.stage("b")))
                .containsExactly(new Counts(10, 5, 5), new Counts(1, 1, 0));
        assertThat(report.stages().get("a").guarantee()).contains(Guarantee.ATOMIC);
    }

    @ParameterizedTest
    @ValueSource(strings = {"square", "total", "table, STORE, table: other"})
    void aWriterThatIsFedByItsOwnGroupIsRefused(String between) {
        CheckResult result = stagecoach.check(pipeline("""
                stages:
                  - {id: in, type: numbers, STORE, limit: 10}
                  - {id: a, type: tables, STORE, table: t}
                  - {id: middle, input: a.errors, type: %s}
                  - {id: b, type: tables, STORE, table: t, input: middle.errors}
                """.formatted(between)));
        assertThat(result.problems()).singleElement().asString().contains("would wait for each other");
    }

    @Test
    void aTableThatIsAddedOrDroppedLeavesTheOthersTheirCheckpoint() {
        store.failAt("commit ${table}", 2, new StageException("refusal", "no"));
        failed(run(MANY), "refusal");
        String changed = MANY.replace("b, c", "a, b");
        failed(run(changed), "pipeline-changed");
        succeeded(run(changed, "", Restart.RESUME));
        assertThat(store.numbers("a")).isEqualTo(below(200));
        assertThat(store.numbers("b")).isEqualTo(below(200));
        assertThat(store.calls).contains("reopen b", "join a");
    }

    @Test
    void aJournalledTableCannotSilentlyBeDropped() {
        String yaml = """
                stages:
                  - {id: in, type: numbers, STORE, limit: 5, tables: [b, c]}
                  - {id: first, type: table, STORE, table: all}
                  - {id: out, type: tables, STORE, table: '${table}', input: in}
                """;
        store.failAt("commit ${table}", 1, new StageException("refusal", "no"));
        failed(run(yaml), "refusal");
        failed(run(yaml.replace("b, c", "b")), "pipeline-changed");
        succeeded(run(yaml));
        assertThat(List.of(store.numbers("b"), store.numbers("c"))).containsOnly(below(5));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void noFaultLosesOrRepeatsARowOfAGroupOrOfSeveralWriters(long seed) {
        Random random = new Random(seed);
        AtomicInteger left = new AtomicInteger(10);
        store.faults = call -> {
            boolean rare = call.equals("produce") || call.startsWith("write");
            if (random.nextInt(rare ? 150 : 25) == 0 && !call.equals("describe") && left.getAndDecrement() > 0) {
                throw random.nextBoolean()
                        ? new RetryableException("outage", Duration.ZERO)
                        : new IllegalStateException("crash at " + call);
            }
        };
        String yaml = """
                commitEvery: 0ms
                batchSize: 5
                stages:
                  - {id: in, type: numbers, STORE, limit: 200, pause: 4ms, tables: [a, b]}
                  - {id: wide, type: tables, STORE, table: wide, writers: 3, rejectEvery: 3}
                  - {id: each, type: tables, STORE, table: '${table}', input: in, rejectEvery: 7}
                  - {id: bad, type: tables, STORE, table: 'bad-${table}', input: each.errors}
                  - {id: bad-wide, type: table, STORE, table: bad-wide, input: wide.errors}
                """;
        Report report = run(yaml);
        while (report.status() == Report.Status.FAILED) {
            assertThat(report.message()).contains("crash at");
            report = run(yaml);
        }
        succeeded(report);
        assertThat(withErrors("a")).isEqualTo(below(200));
        assertThat(withErrors("b")).isEqualTo(below(200));
        assertThat(withErrors("wide"))
                .isEqualTo(LongStream.range(0, 400).map(n -> n / 2).boxed().toList());
        assertThat(report.stage("wide")).isEqualTo(new Counts(400, 266, 134));
    }

    @Test
    void severalWritersAreRefusedForSeveralTables() {
        assertThat(run(MANY.replace("'${table}'", "'${table}', writers: 2")).message())
                .contains("for one table");
    }

    private List<Long> withErrors(String table) {
        return Stream.concat(store.numbers(table).stream(), store.numbers("bad-" + table).stream())
                .sorted()
                .toList();
    }
}
