package io.stagecoach.examples.greenplum;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testkit.SourceConformance;
import io.stagecoach.testkit.StageTester;
import io.stagecoach.testservers.Database;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class QuerySourceTest extends SourceConformance {
    private static final Database DATABASE = TestDatabase.create();

    /** Values of the incremental column come in threes, so some of them span two batches. */
    private static final String NUMBERS = "select n, n / 3 as third from generate_series(0, 39) n";

    @AfterAll
    static void dropDatabase() {
        DATABASE.close();
    }

    private static StageTester reading(String query) {
        return TestDatabase.tester(QuerySource.class, DATABASE).option("query", query);
    }

    @Override
    protected StageTester stage() {
        return reading(NUMBERS).option("incremental", "third");
    }

    @Override
    protected Optional<List<? extends Map<String, ?>>> expectedRows() {
        return Optional.of(LongStream.range(0, 40)
                .mapToObj(n -> Map.of("n", n, "third", n / 3))
                .toList());
    }

    @Override
    protected Optional<StageTester> brokenStage() {
        return Optional.of(reading("select * from missing"));
    }

    @Override
    protected Optional<StageTester> stalledStage() {
        return Optional.of(reading("select pg_sleep(60)"));
    }

    @Test
    void withoutAnIncrementalColumnEachRunReadsEveryRow() {
        StageTester once = reading(NUMBERS).setting("batchSize", 7);

        assertThat(once.run().rows()).hasSize(40).isEqualTo(once.run().rows());
    }
}
