package io.stagecoach.testkit;

import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.library.Descriptor;
import java.io.FileNotFoundException;
import java.math.BigDecimal;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The rules for a target. The suite makes the rows, with {@link #row}, and reads them back with {@link #written}. The
 * destination must be empty when each test starts, as a {@code @TempDir} or a table made in {@code @BeforeEach} is.
 */
public abstract class TargetConformance extends Conformance {
    private static final int BATCH = 3;
    private static final int ROWS = 10;

    private int lastKey;

    /** Makes the suite. */
    protected TargetConformance() {
        super(Descriptor.Kind.TARGET);
    }

    /**
     * The rows that a reader would find in the destination now, in any order. Values are compared as text, and fields
     * that {@link #row} does not have are ignored. A file that is missing holds no rows.
     */
    protected abstract List<? extends Map<String, ?>> written() throws Exception;

    /**
     * A row that the target can write; by default a number {@code id} and a text {@code name}.
     *
     * @param key from 1; it decides the row's key
     * @param version from 1; it changes a value outside the key
     */
    protected Map<String, ?> row(int key, int version) {
        return StageTester.row("id", key, "name", "name " + key + "." + version);
    }

    /** A row that the target must reject, and whose key no {@link #row} up to 100 has. */
    protected Optional<Map<String, ?>> badRow() {
        return Optional.empty();
    }

    /** The operations that the target applies by key. By default it only adds rows. */
    protected Set<Operation> operations() {
        return Set.of(Operation.INSERT);
    }

    /** The destination ends up with the rows of several batches. */
    @Test
    public void writesEachRowOnce() throws Exception {
        List<Map<String, ?>> rows = newRows(ROWS);
        Outcome outcome = onEmptyDestination().input(adding(), rows).run(Watcher.NONE);
        requireNoErrors(Rule.WRITES, outcome.succeeded());
        Rule.WRITES.requireSame(spell(rows), found(), "after a run of " + ROWS + " rows in batches of " + BATCH);
    }

    /** Every history of up to three {@link #operations} on a key leaves what its last one says. */
    @Test
    public void appliesOperationsInOrder() throws Exception {
        List<List<Operation>> histories = Changes.histories(operations());
        if (histories.stream().allMatch(history -> history.size() == 1)) {
            throw Rule.ORDER.skipped(this, "It only adds rows; if it does more, override operations().");
        }
        StageTester tester = onEmptyDestination().batchSize(20).input(List.of());
        List<Map<String, ?>> expected = new ArrayList<>();
        for (int key = 1; key <= histories.size(); key++) {
            List<Operation> history = histories.get(key - 1);
            for (int version = 1; version <= history.size(); version++) {
                tester.input(history.get(version - 1), List.of(row(key, version)));
            }
            if (Changes.leavesRow(history)) {
                expected.add(row(key, history.size()));
            }
        }
        requireNoErrors(
                Rule.ORDER,
                Rule.ORDER.requireSuccess(tester.run(Watcher.NONE), "with changes that are valid in order"));
        List<String> found = found();
        for (int key = 1; key <= histories.size(); key++) {
            List<Operation> history = histories.get(key - 1);
            int own = key;
            List<String> versions = spell(IntStream.rangeClosed(1, history.size())
                    .mapToObj(version -> row(own, version))
                    .toList());
            Rule.ORDER.requireSame(
                    Changes.leavesRow(history) ? versions.subList(history.size() - 1, history.size()) : List.of(),
                    found.stream().filter(versions::contains).toList(),
                    "after " + history + " of one key, as " + Rows.sample(versions));
        }
        Rule.ORDER.requireSame(spell(expected), found, "after all changes");
    }

    /** A run that fails after it has written and flushed, and before it commits, leaves no row. */
    @Test
    public void abortLeavesNothing() throws Exception {
        Outcome outcome = onEmptyDestination().input(adding(), newRows(ROWS)).run(call -> {
            if (call.is("commit")) {
                throw strike("the suite fails this run before its commit");
            }
            return call.proceed();
        });
        if (!outcome.report().code().equals(STRUCK)) {
            outcome.succeeded();
        }
        if (guaranteeOf(outcome).compareTo(Guarantee.ATOMIC) < 0) {
            throw Rule.ABORTS.skipped(this, "This one promises " + guaranteeOf(outcome) + ".");
        }
        Rule.ABORTS.requireSame(List.of(), found(), "after write(), flush() and abort(), with no commit()");
    }

    /** The {@link #badRow}, in the middle of a batch, is the only error row, and the others are written. */
    @Test
    public void reportsBadRows() throws Exception {
        Map<String, ?> bad =
                badRow().orElseThrow(() -> Rule.BAD_ROWS.skipped(this, "Override badRow() to give it such a row."));
        List<Map<String, ?>> good = newRows(ROWS);
        List<Map<String, ?>> rows = new ArrayList<>(good);
        rows.add(BATCH + 1, bad);
        Outcome outcome = onEmptyDestination().input(adding(), rows).run(Watcher.NONE);
        Rule.BAD_ROWS.requireSuccess(outcome, "with one bad row among " + ROWS + " good ones");
        Rule.BAD_ROWS.requireSame(spell(List.of(bad)), spell(outcome.errors()), "among the error rows");
        Rule.BAD_ROWS.requireSame(spell(good), found(), "in the destination");
    }

    /**
     * A run that commits each batch dies before a commit, loses the reply to one, and loses that to its last, and is
     * resumed each time. No row may be missing, and only {@code AT_LEAST_ONCE} allows one twice.
     */
    @Test
    public void recoversAsItsGuaranteeSays() throws Exception {
        List<Map<String, ?>> rows = newRows(5 * BATCH);
        StageTester tester = Pacing.committing(onEmptyDestination()).input(adding(), rows);
        RunOptions.Restart restart = RunOptions.Restart.WHEN_SAFE;
        List<String> story = new ArrayList<>();
        for (CommitFaults.Fault fault : CommitFaults.Fault.values()) {
            CommitFaults faults = new CommitFaults(fault);
            Outcome outcome = Trial.start(tester, faults, new RunOptions(false, "conformance", restart))
                    .finish();
            if (story.isEmpty() && !faults.struck()) {
                outcome.succeeded();
            }
            Guarantee guarantee = guaranteeOf(outcome);
            String circumstance = "it promises " + guarantee + ", but when " + String.join(", and then ", story);
            if (!faults.struck()) {
                Rule.RECOVERS.requireSuccess(outcome, circumstance);
                List<String> found = found();
                Rule.RECOVERS.requireSame(
                        spell(rows),
                        guarantee == Guarantee.AT_LEAST_ONCE
                                ? found.stream().distinct().toList()
                                : found,
                        circumstance);
                return;
            }
            story.add(fault.story);
            // Such a target has the runtime ask the user, who would find the rows there.
            boolean asks = guarantee == Guarantee.ATOMIC && fault != CommitFaults.Fault.DEATH;
            restart = asks ? RunOptions.Restart.COMMIT_LANDED : RunOptions.Restart.WHEN_SAFE;
        }
    }

    @Override
    final Outcome exercise(StageTester tester, Watcher watcher) {
        return withoutInput(tester).input(adding(), newRows(ROWS)).run(watcher);
    }

    private StageTester onEmptyDestination() throws Exception {
        StageTester tester = withoutInput(fresh());
        List<String> found = found();
        if (!found.isEmpty()) {
            throw new AssertionError("The destination must be empty when a test starts, and written() gives "
                    + Rows.sample(found) + ". Make a new one in a @BeforeEach method.");
        }
        return tester;
    }

    private static StageTester withoutInput(StageTester tester) {
        tester.input.take();
        return tester.batchSize(BATCH);
    }

    /** The operation by which a new row gets in. */
    private Operation adding() {
        return operations().contains(Operation.INSERT) ? Operation.INSERT : Operation.UPSERT;
    }

    /** Rows whose keys this suite has not used. */
    private List<Map<String, ?>> newRows(int count) {
        List<Map<String, ?>> rows = new ArrayList<>();
        while (rows.size() < count) {
            rows.add(row(++lastKey, 1));
        }
        return rows;
    }

    private static Guarantee guaranteeOf(Outcome outcome) {
        return outcome.stageReport().guarantee().orElseThrow(() -> new AssertionError(outcome.message()));
    }

    private static void requireNoErrors(Rule rule, Outcome outcome) {
        if (!outcome.errors().isEmpty()) {
            throw rule.broken("it rejected "
                    + Rows.sample(outcome.errors().stream().map(Rows::spell).toList())
                    + ". If it needs other fields, override row().");
        }
    }

    private List<String> found() throws Exception {
        try {
            return spell(written());
        } catch (NoSuchFileException | FileNotFoundException e) {
            return List.of();
        }
    }

    /** A destination has types of its own, so 1, 1.0 and "1" are one value here, and so are NULL and no field. */
    private List<String> spell(Collection<? extends Map<String, ?>> rows) {
        Set<String> fields = row(1, 1).keySet();
        List<String> texts = new ArrayList<>();
        for (Map<String, ?> values : rows) {
            Row row = Row.of(values);
            Map<String, String> text = new TreeMap<>();
            for (String field : fields) {
                String value = row.getString(field);
                boolean decimal = value != null && value.matches("-?\\d+\\.\\d+");
                text.put(
                        field,
                        decimal ? new BigDecimal(value).stripTrailingZeros().toPlainString() : String.valueOf(value));
            }
            texts.add(text.toString());
        }
        return texts;
    }
}
