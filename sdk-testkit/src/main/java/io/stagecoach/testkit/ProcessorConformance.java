package io.stagecoach.testkit;

import io.stagecoach.api.Batch;
import io.stagecoach.api.StatefulProcessor;
import io.stagecoach.runtime.library.Descriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * The rules for a processor. {@link #stage} must have its input: five to a hundred rows, among them some that the
 * processor rejects, filters or treats specially.
 */
public abstract class ProcessorConformance extends Conformance {
    private static final int RESUMES = 6;

    /** How many rows a processor makes of those that it gets, over all its outputs and with those that it rejects. */
    public enum RowCount {
        /** One for each. */
        SAME,
        /** As many at most: it filters or sums up. */
        FEWER,
        /** As many at least: it multiplies rows. */
        MORE,
        /** It does both, as a join does. */
        ANY
    }

    /** Makes the suite. */
    protected ProcessorConformance() {
        super(Descriptor.Kind.PROCESSOR);
    }

    /** Whether the processor is meant to filter or multiply rows. */
    protected RowCount rowCount() {
        return RowCount.SAME;
    }

    /** The fields whose values differ from run to run, such as the current time. */
    protected Set<String> varyingFields() {
        return Set.of();
    }

    /** Each output has the same rows, in the same order, however the input is cut into batches. */
    @Test
    public void givesTheSameResultAtAnyBatchSize() throws Exception {
        StageTester tester = fresh();
        int rows = requireRows(Rule.ANY_BATCH_SIZE, tester, 2);
        List<String> whole = result(tester.batchSize(rows));
        for (int size : List.of(1, 2, 3)) {
            String circumstance = "in batches of " + size + ", compared with one batch";
            Outcome outcome =
                    Rule.ANY_BATCH_SIZE.requireSuccess(fresh().batchSize(size).run(Watcher.NONE), circumstance);
            List<String> cut = Rows.spell(outcome, varyingFields());
            Rule.ANY_BATCH_SIZE.requireSame(whole, cut, circumstance);
            if (!cut.equals(whole)) {
                throw Rule.ANY_BATCH_SIZE.broken(
                        circumstance + ", the rows came in another order: " + Rows.sample(cut));
            }
        }
    }

    /** Each row is passed on or rejected, as often as {@link #rowCount} says. */
    @Test
    public void accountsForEveryRow() throws Exception {
        if (rowCount() == RowCount.ANY) {
            throw Rule.ACCOUNTS.skipped(this, "rowCount() says that it both filters and multiplies rows.");
        }
        int rows = requireRows(Rule.ACCOUNTS, fresh(), 1);
        for (int size : List.of(1, rows)) {
            Tally tally = new Tally();
            int made = Rows.spell(fresh().batchSize(size).run(tally).succeeded(), Set.of())
                    .size();
            for (Tally.Entry call : tally.calls) {
                requireCount(call.batch.size(), call.made, Rows.sample(Rows.spell(List.of(call.batch), Set.of())));
            }
            requireCount(rows, made, "the whole input");
        }
    }

    /** After each batch the run commits, fails and is resumed. Together the runs give what one run does. */
    @Test
    public void givesTheSameResultWhenResumed() throws Exception {
        StageTester tester = fresh();
        int size = Math.max(1, requireRows(Rule.STATE, tester, 2) / RESUMES);
        List<String> expected = result(tester.batchSize(size));
        if (Resumption.require(Rule.STATE, fresh().batchSize(size), expected, varyingFields())
                .stateUnsaved()) {
            throw Rule.STATE.skipped(this, "It does not save its state, so a run with it commits only at the end.");
        }
    }

    /** An exception that is thrown while the processor adds a row comes out again, or the row is rejected. */
    @Test
    public void swallowsNoException() throws Exception {
        int usualErrors = fresh().run(Watcher.NONE).succeeded().errors().size();
        Tripwire tripwire = new Tripwire();
        tripwire.judge(this, exercise(fresh(), tripwire), usualErrors);
    }

    @Override
    final Outcome exercise(StageTester tester, Watcher watcher) {
        requireRows(Rule.FAILURES, tester, 1);
        return tester.batchSize(2).run(watcher);
    }

    private List<String> result(StageTester tester) {
        return Rows.spell(tester.run(Watcher.NONE).succeeded(), varyingFields());
    }

    private int requireRows(Rule rule, StageTester tester, int least) {
        int rows = tester.input.take().stream().mapToInt(Batch::size).sum();
        if (rows == 0) {
            throw new AssertionError("The suite has no rows to give " + tester.stage.name()
                    + ". Add some to the tester, with input(...).");
        } else if (rows < least) {
            throw rule.skipped(this, "That takes an input of " + least + " rows or more.");
        }
        return rows;
    }

    private void requireCount(int given, int made, String which) {
        if ((made < given && rowCount() != RowCount.FEWER) || (made > given && rowCount() != RowCount.MORE)) {
            throw Rule.ACCOUNTS.broken(
                    "it got " + Rows.count(given) + " and passed on or rejected " + made + ", for " + which + ".");
        }
    }

    /** Counts what each batch becomes, unless the processor may hold rows back. The run has one lane. */
    private static final class Tally implements Watcher {
        final List<Entry> calls = new ArrayList<>();

        private static final class Entry {
            final Batch batch;
            int made;

            Entry(Batch batch) {
                this.batch = batch;
            }
        }

        @Override
        public @Nullable Object around(Call call) throws Exception {
            if (call.is("begin")) {
                calls.clear();
            } else if (call.is("process") && !(call.instance() instanceof StatefulProcessor)) {
                calls.add(new Entry(call.argument(Batch.class)));
            }
            return call.proceed();
        }

        @Override
        public void emitted(String output, Batch batch) {
            if (!calls.isEmpty()) {
                calls.get(calls.size() - 1).made += batch.size();
            }
        }
    }
}
