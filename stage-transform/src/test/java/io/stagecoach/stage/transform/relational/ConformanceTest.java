package io.stagecoach.stage.transform.relational;

import io.stagecoach.testkit.ProcessorConformance;
import io.stagecoach.testkit.StageTester;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Nested;

class ConformanceTest {
    abstract static class Suite extends ProcessorConformance {
        private final Supplier<StageTester> tester;
        private final RowCount rows;

        Suite(Supplier<StageTester> tester, RowCount rows) {
            this.tester = tester;
            this.rows = rows;
        }

        @Override
        protected StageTester stage() {
            return tester.get();
        }

        @Override
        protected RowCount rowCount() {
            return rows;
        }

        @Override
        protected Optional<StageTester> brokenStage() {
            return Optional.of(stage().option("keys", List.of("missing")));
        }
    }

    @Nested
    class OfSort extends Suite {
        OfSort() {
            super(Users::sort, RowCount.SAME);
        }
    }

    @Nested
    class OfDistinct extends Suite {
        OfDistinct() {
            super(Users::distinct, RowCount.FEWER);
        }
    }

    @Nested
    class OfGroup extends Suite {
        OfGroup() {
            super(Users::group, RowCount.FEWER);
        }
    }

    @Nested
    class OfJoin extends Suite {
        OfJoin() {
            super(Users::join, RowCount.FEWER);
        }
    }

    @Nested
    class OfDiff extends Suite {
        OfDiff() {
            super(Users::diff, RowCount.MORE);
        }
    }

    @Nested
    class OfLookup extends Suite {
        OfLookup() {
            super(Users::lookup, RowCount.SAME);
        }
    }
}
