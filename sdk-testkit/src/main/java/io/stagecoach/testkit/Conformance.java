package io.stagecoach.testkit;

import io.stagecoach.api.StageException;
import io.stagecoach.runtime.library.Descriptor;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * The rules for every kind of stage. Extend {@link SourceConformance}, {@link ProcessorConformance} or
 * {@link TargetConformance}.
 */
@Isolated("leaks are found by comparing the threads and open files of the whole JVM")
public abstract class Conformance {
    /** The code of the failures that the suites cause. */
    static final String STRUCK = "struck-by-the-suite";

    private final Descriptor.Kind kind;

    Conformance(Descriptor.Kind kind) {
        this.kind = kind;
    }

    /** A new tester for the stage, with its options. A rule may call this several times. */
    protected abstract StageTester stage() throws Exception;

    /**
     * The stage with options that are accepted but can't work, such as a query of a table that is missing. Without it,
     * {@link #failsWhenItCannotWork} is skipped.
     */
    protected Optional<StageTester> brokenStage() throws Exception {
        return Optional.empty();
    }

    /** How long the stage may take to stop. A run may take three times as long, and a source may idle for a fifth. */
    protected Duration patience() {
        return Duration.ofSeconds(10);
    }

    /** A stage that can't do its work fails the run. */
    @Test
    public void failsWhenItCannotWork() throws Exception {
        StageTester broken = brokenStage()
                .orElseThrow(() -> Rule.FAILURES.skipped(this, "Override brokenStage() to have it meet a real one."));
        Outcome outcome = exercise(prepared(broken).setting("retryFor", "0s"), Watcher.NONE);
        if ((outcome.isSuccess() && outcome.errors().isEmpty())
                || outcome.report().code().equals(STRUCK)) {
            throw Rule.FAILURES.broken("brokenStage() can't work, yet it threw nothing and rejected no row."
                    + Outcome.tailOf(outcome.log()));
        }
    }

    /** No thread that the stage started outlives a run, whether that succeeds or fails. */
    @Test
    public void leavesNoThread() throws Exception {
        requireNoLeftovers(Rule.THREADS, Leftovers::threads);
    }

    /** No socket or file that the stage opened outlives a run, whether that succeeds or fails. */
    @Test
    public void leavesNoConnectionOrFileOpen() throws Exception {
        if (!Leftovers.canListFiles()) {
            throw Rule.CONNECTIONS.skipped(this, "Open files can only be listed on Linux.");
        }
        requireNoLeftovers(Rule.CONNECTIONS, Leftovers::files);
    }

    /** Runs the stage on some rows, in several batches. A run that would never end is failed with {@link #STRUCK}. */
    abstract Outcome exercise(StageTester tester, Watcher watcher) throws Exception;

    /** The stage, ready for a rule. */
    final StageTester fresh() throws Exception {
        return prepared(stage());
    }

    final StageTester prepared(StageTester tester) {
        if (tester.stage.kind() != kind) {
            throw new IllegalArgumentException(tester.stage.name() + " is a "
                    + tester.stage.kind().word() + ", and this suite is for a " + kind.word());
        }
        return tester.timeout(patience().multipliedBy(3));
    }

    static StageException strike(String what) {
        return new StageException(STRUCK, what);
    }

    /** The first run of each kind doesn't count, since drivers and the JDK then start what they keep for good. */
    private void requireNoLeftovers(Rule rule, Function<Leftovers, List<String>> listing) throws Exception {
        for (boolean failing : List.of(false, true)) {
            for (boolean counts : List.of(false, true)) {
                StageTester tester = fresh();
                Leftovers leftovers = new Leftovers();
                Outcome outcome = exercise(tester, call -> {
                    leftovers.hold(call.instance());
                    Object answer = call.proceed();
                    if (failing && call.movesRows()) {
                        throw strike("the suite fails this run");
                    }
                    return answer;
                });
                if (!outcome.report().code().equals(STRUCK)) {
                    outcome.succeeded();
                }
                List<String> left = counts ? leftovers.await(listing, patience()) : List.of();
                if (!left.isEmpty()) {
                    throw rule.broken("a run that " + (failing ? "failed" : "ended") + " left " + left.size()
                            + " behind:\n      " + String.join("\n      ", left.subList(0, Math.min(5, left.size()))));
                }
            }
        }
    }
}
