package io.stagecoach.testkit;

import io.stagecoach.api.Dataset;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Row;
import io.stagecoach.api.Source;
import io.stagecoach.runtime.library.Descriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/**
 * The rules for a source. {@link #stage} must read the same rows each time: ten to a thousand, no two of them equal.
 *
 * <pre>{@code
 * class CounterTest extends SourceConformance {
 *     protected StageTester stage() {
 *         return StageTester.of(Counter.class).option("limit", 20);
 *     }
 * }
 * }</pre>
 */
public abstract class SourceConformance extends Conformance {
    private static final int USUAL_BATCH = 7;
    private static final int RESUMES = 8;

    private record Read(Reading reading, Outcome outcome) {}

    /** Makes the suite. */
    protected SourceConformance() {
        super(Descriptor.Kind.SOURCE);
    }

    /** The rows that {@link #stage} should give, in any order. Without them, a row that is never read can't be missed. */
    protected Optional<List<? extends Map<String, ?>>> expectedRows() throws Exception {
        return Optional.empty();
    }

    /** The stage with a server that never answers, or a query that sleeps for a minute. */
    protected Optional<StageTester> stalledStage() throws Exception {
        return Optional.empty();
    }

    /** The fields whose values differ from run to run, such as the time of reading. */
    protected Set<String> varyingFields() {
        return Set.of();
    }

    /** Whether the data has no types but text, as CSV has none. */
    protected boolean holdsOnlyText() {
        return false;
    }

    /** The source calls {@code noMoreData()} after its last row. */
    @Test
    public void ends() throws Exception {
        read(fresh().batchSize(USUAL_BATCH)).reading().endless().ifPresent(reason -> {
            throw Rule.ENDS.broken(reason);
        });
    }

    /** The source gives the {@link #expectedRows}. */
    @Test
    public void givesTheExpectedRows() throws Exception {
        List<String> expected = expected()
                .orElseThrow(() -> Rule.EXPECTED_ROWS.skipped(this, "Override expectedRows() to say which those are."));
        Read read = whole(Rule.EXPECTED_ROWS, fresh());
        Rule.EXPECTED_ROWS.requireSame(expected, mainRows(read), "in a plain run");
    }

    /** No call adds more rows than it is asked for, and the rows don't depend on that number. */
    @Test
    public void honoursTheBatchSize() throws Exception {
        List<Read> reads = new ArrayList<>();
        for (int size : List.of(1, USUAL_BATCH, 1000)) {
            Read read = read(fresh().batchSize(size));
            for (Reading.Produce call : read.reading().calls()) {
                if (call.rows() > size) {
                    throw Rule.BATCH_SIZE.broken("asked for " + Rows.count(size) + " at " + Resumption.spell(call.given)
                            + ", it added " + call.rows() + ".");
                }
            }
            requireEnd(Rule.BATCH_SIZE, read);
            reads.add(read);
            Rule.BATCH_SIZE.requireSame(
                    allRows(reads.get(0)), allRows(read), "at batch size " + size + ", compared with 1");
        }
        if (mainRows(reads.get(0)).size() < 2) {
            throw Rule.BATCH_SIZE.skipped(this, "That takes two rows or more.");
        }
    }

    /** At each offset in turn the run commits, reads on, fails and is resumed. Together the runs give each row once. */
    @Test
    public void resumesFromEveryOffset() throws Exception {
        Read plain = read(fresh().batchSize(USUAL_BATCH));
        if (plain.reading().repeats()) {
            throw Rule.RESUMES.broken(plain.reading().endless().orElseThrow());
        }
        requireEnd(Rule.RESUMES, plain);
        if (!plain.reading().says("canReplay")) {
            throw Rule.RESUMES.skipped(this, "The source says that it can't replay.");
        }
        List<String> expected = allRows(plain);
        int size = Math.max(Math.min(3, expected.size() / 2), expected.size() / RESUMES);
        if (!Resumption.require(Rule.RESUMES, fresh().batchSize(Math.max(1, size)), expected, varyingFields())
                .happened()) {
            requireUseOfTheOnlyOffset(plain);
            throw Rule.RESUMES.skipped(
                    this, "It returned no new offset before its end, so a failed run starts again from the first row.");
        }
    }

    /** A second run of an incremental source gives none of the first run's rows. */
    @Test
    public void continuesWhereTheLastRunEnded() throws Exception {
        StageTester tester = fresh().batchSize(USUAL_BATCH);
        AtomicBoolean upserts = new AtomicBoolean(true);
        Read first = read(tester, call -> {
            Object answer = call.proceed();
            if (call.is("describe") && answer instanceof List<?> datasets) {
                Source source = (Source) call.instance();
                upserts.set(source.incremental()
                        && datasets.stream().allMatch(dataset -> source.upserts((Dataset) dataset)));
            }
            return answer;
        });
        if (!first.reading().says("incremental")) {
            throw Rule.INCREMENTAL.skipped(this, "The source is not incremental.");
        }
        requireEnd(Rule.INCREMENTAL, first);
        List<String> again = allRows(whole(Rule.INCREMENTAL, tester));
        if (!again.isEmpty() && upserts.get()) {
            throw Rule.INCREMENTAL.skipped(this, "The source repeats rows, and says that they are upserts.");
        } else if (!again.isEmpty()) {
            throw Rule.INCREMENTAL.broken("with nothing new to read, a second run gave " + Rows.sample(again));
        }
    }

    /** No row is in two splits or in none, whether the splits are read in turn or at once. */
    @Test
    public void splitsCoverTheDataOnce() throws Exception {
        Read parallel = whole(Rule.SPLITS, fresh().batchSize(USUAL_BATCH).setting("parallelism", 4));
        if (!SourceEvidence.isDivided(parallel.reading())) {
            throw Rule.SPLITS.skipped(this, "The source plans one split for each dataset.");
        }
        Optional<List<String>> expected = expected();
        if (expected.isEmpty()) {
            SourceEvidence.requireNoOverlap(parallel.reading(), varyingFields());
        } else {
            Rule.SPLITS.requireSame(expected.get(), mainRows(parallel), "over all splits");
        }
        Read serial = whole(Rule.SPLITS, fresh().batchSize(USUAL_BATCH).setting("parallelism", 1));
        Rule.SPLITS.requireSame(allRows(serial), allRows(parallel), "at parallelism 4, compared with 1");
        if (expected.isEmpty() && SourceEvidence.isDivided(serial.reading())) {
            throw Rule.SPLITS.skipped(this, "They don't overlap, but a gap only shows if you override expectedRows().");
        }
    }

    /** A source whose every value is text has none that is plainly a number, a date or a truth value. */
    @Test
    public void keepsTheTypesOfValues() throws Exception {
        if (holdsOnlyText()) {
            throw Rule.TYPES.skipped(this, "The data is said to hold only text.");
        }
        List<Row> rows = Rows.in(read(fresh()).reading().batches()).toList();
        if (rows.isEmpty()) {
            throw Rule.TYPES.skipped(this, "The source gave no rows.");
        }
        SourceEvidence.requireTypes(rows);
    }

    /** An exception that is thrown while the source adds a row comes out of {@code produce}. */
    @Test
    public void swallowsNoException() throws Exception {
        int usualErrors = read(fresh()).outcome().errors().size();
        Tripwire tripwire = new Tripwire();
        tripwire.judge(this, exercise(fresh(), tripwire), usualErrors);
    }

    /** The source ends when the run is stopped in the middle of its rows. */
    @Test
    public void stopsWhenCancelled() throws Exception {
        Optional<Outcome> early = Cancelling.whileReading(fresh(), patience());
        if (early.isPresent()) {
            early.get().succeeded();
            throw Rule.CANCELS.skipped(this, "It ended in its first call, before it could be.");
        }
    }

    /** The {@link #stalledStage} ends when the run is stopped. */
    @Test
    public void stopsWhenCancelledWhileWaiting() throws Exception {
        StageTester stalled = stalledStage()
                .orElseThrow(() -> Rule.CANCELS.skipped(this, "Override stalledStage() to cancel it while it waits."));
        Cancelling.whileWaiting(prepared(stalled), patience()).ifPresent(early -> {
            throw new AssertionError(
                    "stalledStage() must wait until it is cancelled, and it ended. " + early.message());
        });
    }

    @Override
    final Outcome exercise(StageTester tester, Watcher watcher) {
        return tester.batchSize(USUAL_BATCH).run(new Reading(watcher, patience().dividedBy(5), varyingFields()));
    }

    private Read read(StageTester tester) {
        return read(tester, Watcher.NONE);
    }

    /** A run that succeeded, or that was cut short because it would never end. */
    private Read read(StageTester tester, Watcher watcher) {
        Reading reading = new Reading(watcher, patience().dividedBy(5), varyingFields());
        Outcome outcome = tester.run(reading);
        return new Read(reading, reading.endless().isPresent() ? outcome : outcome.succeeded());
    }

    private Read whole(Rule rule, StageTester tester) {
        Read read = read(tester);
        requireEnd(rule, read);
        return read;
    }

    private static void requireEnd(Rule rule, Read read) {
        read.reading().endless().ifPresent(reason -> {
            throw Rule.ENDS.broken(reason + "\n      Until that is mended, this can't be checked: " + rule.statement());
        });
    }

    /** A source that gives all its rows in one oversized call shows only by its last offset whether it reads them. */
    private void requireUseOfTheOnlyOffset(Read plain) throws Exception {
        List<Reading.Produce> calls = plain.reading().calls();
        if (calls.size() != 1
                || calls.get(0).rows() <= USUAL_BATCH
                || calls.get(0).returned.isStart()) {
            return;
        }
        Offset last = calls.get(0).returned;
        Read again = read(fresh(), call -> (call.is("produce") ? call.with(Offset.class, last) : call).proceed());
        List<String> rows = Rows.spell(again.reading().batches(), varyingFields());
        if (!rows.isEmpty()) {
            throw Rule.RESUMES.broken("given " + Resumption.spell(last) + ", which it had returned after its last row,"
                    + " it reran its query and gave " + Rows.sample(rows) + ". It ignores its offset.");
        }
    }

    private Optional<List<String>> expected() throws Exception {
        return expectedRows()
                .map(rows -> rows.stream()
                        .map(row -> Rows.spell(Row.of(row), varyingFields()))
                        .toList());
    }

    /** The rows without their operations, which maps don't have. */
    private List<String> mainRows(Read read) {
        return read.outcome().rows().stream()
                .map(row -> Rows.spell(Row.of(row), varyingFields()))
                .toList();
    }

    private List<String> allRows(Read read) {
        return Rows.spell(read.outcome(), varyingFields());
    }
}
